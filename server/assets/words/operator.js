import { catalogue } from "../language.js";
import en from "./en/operator.js";
import fr from "./fr/operator.js";

export const phrases = catalogue({ en, fr });
