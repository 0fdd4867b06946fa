import { catalogue } from "../language.js";
import en from "./en/shell.js";
import fr from "./fr/shell.js";

export const phrases = catalogue({ en, fr });
