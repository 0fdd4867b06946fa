import { catalogue } from "../language.js";
import en from "./en/sheet.js";
import fr from "./fr/sheet.js";

export const phrases = catalogue({ en, fr });
