import { catalogue } from "../language.js";
import en from "./en/scores.js";
import fr from "./fr/scores.js";

export const phrases = catalogue({ en, fr });
