import { catalogue } from "../language.js";
import en from "./en/tools.js";
import fr from "./fr/tools.js";

export const phrases = catalogue({ en, fr });
