/** @type {typeof import("../en/sheet.js").default} */
export default {
  sheet: {
    yes: "Oui",
    no: "Non",
    empty: "Rien pour l’instant",
    edit: "Modifier {label}",
    explain: "{label} {value} : voir le calcul",
    nobody: "Personne pour l’instant",
    health: "Santé de {name}",
    open: "Ouvrir {name}",
  },
  secret: {
    owner: "Propriétaires et MJ",
    ownerHelp: "Secret : seuls les propriétaires de la fiche et les MJ peuvent lire ceci.",
    gm: "MJ seulement",
    gmHelp: "Secret : seuls les MJ peuvent lire ceci.",
  },
  dice: {
    rerolls: "Jets écartés : {count}",
    more: "et {count} de plus",
    dropped: "écarté",
    rerolled: "relancé",
    exploded: "explosé",
    success: "réussite",
    failure: "échec",
  },
  languages: {
    label: "Langue",
    browser: "Celle du navigateur",
  },
  explain: {
    partial: "et des valeurs qui vous sont cachées",
    stored: "Valeur de départ",
    how: "{label} : voir le calcul",
  },
  inputs: {
    between: "de {min} à {max}",
    least: "au moins {min}",
    most: "au plus {max}",
    choose: "choisissez {bounds}",
    pick: "Choisir…",
    none: "Il n’y a rien à choisir.",
    text: "Remplissez ce champ.",
    target: "Choisissez une cible dans la liste.",
    option: "Choisissez l’une des options.",
    bounds: "Saisissez un nombre : {bounds}.",
    count: "Choisissez-en {bounds}.",
    whole: "Saisissez un nombre entier.",
    shorter: "Ce texte est trop long.",
  },
  numbers: {
    help: "Saisissez un nombre, comme 12 ou {example}.",
    sign: "Changer le signe de {label}",
  },
  copy: {
    copy: "Copier",
    copied: "Copié",
  },
  shared: {
    ended: "Cette fiche n’est pas, ou n’est plus, partagée.",
  },
  links: {
    title: "Intégrer {name}",
    about: "Quiconque a un lien voit cette fiche en direct, et rien d’autre. Un lien prend fin s’il est révoqué, ou " +
      "si son auteur n’a plus la fiche.",
    make: "Créer un lien de partage",
    link: "Lien de partage",
    code: "Code pour votre page",
    once: "Copiez-le maintenant : il n’est affiché qu’une fois.",
    revoke: "Révoquer",
  },
};
