// Keeps the options that a rulebook computes, and its summaries, in step with a form's values.
import { request } from "./api.js";
import { alike } from "./form.js";

/** In milliseconds: how long an answer may take, and the pause before a question that had none is asked again. */
const timeout = 15_000;
const pause = 2000;

/** An input with no options and a default is not asked. @param {Input} input */
export const isAsked = ({ computed, options, value }) => !computed || options?.length !== 0 || value === undefined;

/** Asks what the rulebook makes of a form's values. @type {(address: string, body: unknown) => Promise<Offer>} */
export const askOffer = (address, body) =>
  request("POST", `${address}/options`, body, {}, AbortSignal.timeout(timeout));

/** Gives what is left of a value among an input's options. @type {(input: Input, value: any) => unknown} */
function amongOptions(input, value) {
  const { kind, options } = input;
  if (!options) return value;
  if (!isAsked(input)) return input.value;
  const offered = new Set(options.map((option) => option.value));
  if (kind === "choices") return value.filter((/** @type {unknown} */ each) => offered.has(each));
  const onlyOne = options.length === 1 ? options[0].value : undefined;
  return [value, input.value].find((each) => offered.has(each)) ?? onlyOne;
}

/**
 * @param {object} form
 * @param {() => {address: string, steps: Form[], values: Values}} form.current its options are changed in place
 * @param {(taken: Values) => unknown} form.body makes a request of the values that functions take
 * @param {() => void} form.paint
 * @param {AbortSignal} form.signal
 */
export function followOffers({ current, body, paint, signal }) {
  const inputs = () => current().steps.flatMap((step) => step.inputs);
  const state = {
    /** @type {Offer["summaries"]} */
    summaries: {},
    /** Why the options may be out of date. @type {Problem | undefined} */
    problem: undefined,
  };
  /** @type {unknown} */
  let answered;
  /** Counts the times that the same question may have come to have another answer. */
  let round = 0;
  /** @type {Promise<void> | undefined} */
  let asking;
  let isAsking = false;

  function question() {
    const { address, steps, values } = current();
    const names = [...inputs(), ...steps.map((step) => step.summary)].flatMap((each) => each?.takes ?? []);
    const taken = Object.fromEntries(names.filter((name) => name in values).map((name) => [name, values[name]]));
    return structuredClone({ address, round, body: body(taken) });
  }

  /** Drops the values that are not offered. */
  function prune() {
    const { values } = current();
    for (const input of inputs()) {
      if (input.computed) values[input.name] = amongOptions(input, values[input.name]);
    }
  }

  /** @param {Offer} offer */
  function take({ options, summaries }) {
    paint(); // A control is set only when its value differs from the one last painted.
    for (const input of inputs()) {
      if (input.computed) input.options = options[input.name];
    }
    state.summaries = summaries;
    prune();
    paint();
  }

  async function catchUp() {
    isAsking = true;
    /** @type {Problem | undefined} */
    let problem;
    for (let asked = question(); !signal.aborted && !alike(asked, answered); asked = question()) {
      try {
        const offer = await askOffer(asked.address, asked.body);
        if (signal.aborted || !alike(asked, question())) continue;
        answered = asked;
        take(offer);
      } catch (error) {
        if (signal.aborted || !alike(asked, question())) continue;
        problem = /** @type {Problem} */ (error);
        break;
      }
    }
    isAsking = false;
    if (problem?.passing) setTimeout(refresh, pause);
    if (problem === state.problem || signal.aborted) return;
    state.problem = problem;
    paint();
  }

  /** Settles once the options are those of the present values, or cannot be had. */
  function refresh() {
    if (!inputs().some((input) => input.computed) && !current().steps.some((step) => step.summary)) return undefined;
    if (!isAsking) asking = catchUp();
    return asking;
  }

  return Object.assign(state, {
    refresh,
    /** Asks again even if no value has changed. */
    renew() {
      round++;
      return refresh();
    },
    /** Starts from the options that came with the form, which are all there is to know if none waits for a value. */
    start() {
      prune();
      if (inputs().every((input) => !input.computed || input.options)) answered = question();
      return refresh();
    },
  });
}
