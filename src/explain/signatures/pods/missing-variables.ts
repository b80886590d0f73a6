import { whereHole } from "../../derive/shapes.ts";
import { signatures } from "../../signature.ts";

/** Words of a program that does without the variable. */
const GOES_ON = /\b(?:defaulting|using (?:the )?default|falling back|skipping|ignoring|will be disabled)\b/i;

/** Programs that stop for want of an environment variable. */
export const missingVariableSignatures = signatures({ from: "the container", causes: ["app-fails"] }, [
  {
    id: "container/missing-variable",
    says: [
      "Database is uninitialized and",
      "<environment variable|env var> {variable} <is not set|not set|is required|is missing|must be set|not found>",
      "{variable} environment variable <is not set|not set|is required|is missing|must be set|is empty>",
      "<Missing required environment variable:|Missing environment variable:|Could not resolve placeholder> {variable}",
      "os.environ … KeyError: {variable}",
      "You need to specify one of the following as an environment variable",
      "You need to specify one of MYSQL_ROOT_PASSWORD",
      "The {variable} setting must not be empty",
      "Set the {variable} environment variable",
      "{variable}: <unbound variable|parameter not set>",
      "Missing {variable} for production environment",
    ],
    derive: ({ text }) => (GOES_ON.test(text) ? undefined : {}),
    message:
      "the program stops because {variable|a required setting, such as POSTGRES_PASSWORD or MYSQL_ROOT_PASSWORD,} is not in its environment",
    cures: { "add it under the container's `env`, with `secretKeyRef` for a password, or load it with `envFrom`": "" },
  },
  {
    id: "container/missing-variable",
    says: ["Failed to configure a DataSource: url attribute is not specified"],
    message: "Spring has no datasource URL: the variable, the profile or the mounted configuration does not reach it",
    cures: { "set SPRING_DATASOURCE_URL, or SPRING_PROFILES_ACTIVE, under the container's `env`": "" },
  },
  {
    id: "container/missing-variable",
    says: ["License Agreement (EULA) must be accepted", "You must accept the <license|EULA>"],
    message: "the image starts only once its licence is accepted through a variable",
    cures: { "if you accept it, set that under `env`; for SQL Server, ACCEPT_EULA=Y": "" },
  },

  {
    id: "container/missing-variable",
    says: [
      "<KeyError:|Environment variable not found:|missing env var|missing required env|required key|UndefinedValueError:> {variable}",
      "<Error:|Exception:|fatal:|panic:> {variable} <must be defined|must be set|is not set|not set|is required|is not defined in|is missing>",
      "validation <error|errors> for Settings {variable} field required",
    ],
    // Only its capitals tell a variable from any other key.
    derive: whereHole("variable", /^[A-Z][A-Z\d]*_[A-Z\d_]+$/),
    message:
      "the program stops because {variable} is not in its environment; a .env file on your machine does not reach a Pod",
    cures: { "add it under the container's `env`, with `secretKeyRef` for a password, or load it with `envFrom`": "" },
  },
  {
    id: "container/missing-variable",
    says: [
      "parameter to openUri() must be a string, got undefined",
      "Could not parse <SQLAlchemy|rfc1738> URL from string",
      "The ConnectionString property has not been initialized",
      "The <url|uri> argument must be of type string. Received undefined",
    ],
    message: "the database's address is empty: its variable is not in the Pod's environment, or has another name there",
    cures: { "set it under the container's `env`, spelt exactly as the program reads it": "" },
  },
]);
