import { catalogue } from "../../../assets/language.js";
import en from "./en/dev.js";
import fr from "./fr/dev.js";

export const phrases = catalogue({ en, fr });
