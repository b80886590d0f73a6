import type { Sighting, Values } from "../signature.ts";

type Guard = (sighting: Sighting) => Values | undefined;

/** Lets a signature speak only where the value in one of its holes has this shape. */
export function whereHole(hole: string, shape: RegExp): Guard {
  return ({ found }) => (shape.test(found[hole] ?? "") ? {} : undefined);
}

export function unlessHole(hole: string, shape: RegExp): Guard {
  return ({ found }) => (shape.test(found[hole] ?? "") ? undefined : {});
}

export const noAwsRegion = unlessHole("region", /^[a-z]{2}(?:-[a-z]+)+-\d$/);
