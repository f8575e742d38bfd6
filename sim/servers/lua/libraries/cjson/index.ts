import { lua, type Native, type State } from "../../fengari";
import { bytesArgument, pushBytes, refuseArgument } from "../../stack";
import type { Library } from "../library";
import { pushDecoded } from "./decode";
import { popJson } from "./encode";

const withOneArgument =
  (push: (L: State) => void): Native =>
  (L) => {
    if (lua.lua_gettop(L) !== 1) refuseArgument(L, 1, "expected 1 argument");
    push(L);
    return 1;
  };

/** With Redis's settings. Changing those would outlast the script, so it is left out. */
export const CJSON_LIBRARY: Library = {
  decode: withOneArgument((L) => pushDecoded(L, bytesArgument(L, 1))),
  encode: withOneArgument((L) => pushBytes(L, popJson(L))),
  null: null,
};
