import { catalogue } from "../language.js";
import en from "./en/skin.js";
import fr from "./fr/skin.js";

export const phrases = catalogue({ en, fr });
