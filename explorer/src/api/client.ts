import type { TypedDocumentString } from "../generated/graphql";
import { getAuthHeaders } from "./token";

export type Operation<Data, Variables> = TypedDocumentString<Data, Variables>;

/** The server's `message` names the cause and the next step, so pages display it unchanged. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly code: string,
  ) {
    super(message);
  }
}

type GraphQLResponse<Data> = {
  data: Data;
  errors?: { message: string; extensions: { code: string } }[];
};

export async function executeOperation<Data, Variables extends object>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
): Promise<Data> {
  const { data, errors }: GraphQLResponse<Data> = await postOperation(
    operation.toString(),
    variables,
  )
    .then((response) => response.json())
    .catch(throwUnavailable);
  if (errors?.[0]) throw new ApiError(errors[0].message, errors[0].extensions.code);
  return data;
}

/** Fetches a figure or a dossier. The server reports a failure in the format of GraphQL. */
export async function fetchFile(url: string) {
  const response = await fetch(url, { headers: getAuthHeaders() }).catch(throwUnavailable);
  if (response.ok) return response.blob();
  const { errors } = await response.json().catch(throwUnavailable);
  throw new ApiError(errors[0].message, errors[0].extensions.code);
}

function throwUnavailable(): never {
  const message = "The server does not answer. Check your connection, then try again.";
  throw new ApiError(message, "UNAVAILABLE");
}

/** Sends a JSON request, or a multipart request if one of `variables` is a `File`. */
function postOperation(query: string, variables: object) {
  const upload = Object.entries(variables).find(([, value]) => value instanceof File);
  if (!upload) {
    const headers = { ...getAuthHeaders(), "Content-Type": "application/json" };
    return fetch("/graphql", {
      method: "POST",
      headers,
      body: JSON.stringify({ query, variables }),
    });
  }
  const [name, file] = upload;
  const body = new FormData();
  body.set("operations", JSON.stringify({ query, variables: { ...variables, [name]: null } }));
  body.set("map", JSON.stringify({ file: [`variables.${name}`] }));
  body.set("file", file);
  return fetch("/graphql", { method: "POST", headers: getAuthHeaders(), body });
}
