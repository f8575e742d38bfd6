import { createContext } from "react";

/** The clients that have a colour, in the order of the palette. */
export const Featured = createContext<readonly string[]>([]);
