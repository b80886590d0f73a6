import { signatures } from "../../signature.ts";

/** How a program fails for what is installed beside it. */
export const programSignatures = signatures({}, [
  {
    id: "system/missing-library",
    summary: "A library that a program needs is missing, or of another release",
    says: ["error while loading shared libraries: {library}:", "Error loading shared library {library}:"],
    message: "the library {library} is not installed where the program runs",
    confirm: "ldd PROGRAM",
    cures: { "install the package that has it, or use a build made for this distribution": "" },
  },
  {
    id: "system/missing-library",
    says: ["<undefined symbol|symbol not found>: {symbol}"],
    message: "an installed library is older than the one that the program was built against[[, and lacks {symbol}]]",
    confirm: "ldd PROGRAM",
    cures: { "upgrade that library, or take both from the same distribution's packages": "" },
  },
  {
    id: "system/missing-library",
    says: ["<ModuleNotFoundError|ImportError>: No module named {library}"],
    message: "the Python module {library} is not installed for the interpreter that runs this",
    cures: {
      "install the project's requirements with that same interpreter": "python3 -m pip install -r requirements.txt",
    },
  },
  {
    id: "system/missing-library",
    says: [
      "java.lang.<NoSuchMethodError|NoSuchFieldError|AbstractMethodError|NoClassDefFoundError>",
      "ImportError: cannot import name",
    ],
    message: "libraries of releases that do not fit each other are installed together",
    cures: {
      "find the library that the message names in the dependency tree, and bring all of its parts to one release": "",
    },
  },
]);
