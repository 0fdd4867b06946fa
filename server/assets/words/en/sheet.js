// The English of a sheet, its forms and its embeds.
export default {
  sheet: {
    yes: "Yes",
    no: "No",
    empty: "Nothing here yet",
    edit: "Edit {label}",
    explain: "{label} {value}: show how",
    nobody: "Nobody yet",
    health: "Health of {name}",
    open: "Open {name}",
  },
  secret: {
    owner: "Owners and GMs",
    ownerHelp: "Secret: only the sheet’s owners and the GMs can read this.",
    gm: "GMs only",
    gmHelp: "Secret: only the GMs can read this.",
  },
  dice: {
    rerolls: "Rolls set aside: {count}",
    more: "and {count} more",
    dropped: "dropped",
    rerolled: "rerolled",
    exploded: "exploded",
    success: "success",
    failure: "failure",
  },
  languages: {
    label: "Language",
    browser: "As in the browser",
  },
  explain: {
    partial: "and values that are hidden from you",
    stored: "Starts at",
    how: "{label}: show how",
  },
  inputs: {
    between: "{min} to {max}",
    least: "at least {min}",
    most: "at most {max}",
    choose: "choose {bounds}",
    pick: "Choose…",
    none: "There is nothing to choose from.",
    text: "Fill this in.",
    target: "Choose a target from the list.",
    option: "Choose one of the options.",
    bounds: "Enter a number: {bounds}.",
    count: "Choose {bounds}.",
    whole: "Enter a whole number.",
    shorter: "This text is too long.",
  },
  numbers: {
    help: "Enter a number, such as 12 or {example}.",
    sign: "Change the sign of {label}",
  },
  copy: {
    copy: "Copy",
    copied: "Copied",
  },
  shared: {
    ended: "This sheet is not shared, or no longer.",
  },
  links: {
    title: "Embed {name}",
    about: "Anyone with a link sees this sheet live, and nothing else. A link ends when it is revoked, or when its " +
      "maker no longer has the sheet.",
    make: "Make a share link",
    link: "Share link",
    code: "Code for your page",
    once: "Copy it now: it is shown only once.",
    revoke: "Revoke",
  },
};
