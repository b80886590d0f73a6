import { signatures } from "../../signature.ts";

/** Mistakes in setting up a controller that is built on controller-runtime. */
export const controllerSignatures = signatures({ from: "controller-runtime", causes: ["app-fails"] }, [
  {
    id: "library/cache-not-synced",
    says: ["the cache is not started, can not read objects"],
    message:
      "the program reads through the manager's client before the manager has started, and that client reads from a cache",
    cures: { "read with `mgr.GetAPIReader()` until then, or do the work in a Runnable": "" },
  },
  {
    id: "library/cache-not-synced",
    says: ["because of unknown namespace for the cache"],
    message: "the controller watches only some namespaces, and is asked for an object in another",
    cures: { "add that namespace to those that it watches (often WATCH_NAMESPACE), or move the object": "" },
  },
  {
    id: "library/cache-not-synced",
    says: ["Index with name field:{field} does not exist"],
    message: "the controller lists by `{field}`, and its cache has no index of that field",
    cures: { "register one with `mgr.GetFieldIndexer().IndexField` before the manager starts": "" },
  },
  {
    id: "library/version-mismatch",
    says: ["controller with name {name} already exists. Controller names must be unique"],
    message: "two controllers in this program are both called {name}, which controller-runtime refuses since 0.19",
    cures: { "give each its own with `.Named(…)`; in tests that start several managers, set `SkipNameValidation`": "" },
  },
]);
