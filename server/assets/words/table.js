import { catalogue } from "../language.js";
import en from "./en/table.js";
import fr from "./fr/table.js";

export const phrases = catalogue({ en, fr });
