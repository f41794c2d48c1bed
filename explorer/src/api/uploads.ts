import useSWRImmutable from "swr/immutable";
import { graphql } from "../generated";
import type { ImageFieldsFragment } from "../generated/graphql";
import { useSearchParams } from "../url";
import { executeOperation } from "./client";

const PICTURE_PREVIEW_QUERY = graphql(`
  query PicturePreview($picture: Upload!) { picturePreview(picture: $picture) }
`);

/** Uploaded files by the key in the `picture` URL parameter. Kept in memory for this tab only. */
const uploads = new Map<string, File>();

export const useUpload = () => uploads.get(useSearchParams().getString("picture") ?? "");

/** Returns the value of the `picture` URL parameter for `file`. */
export function storeUpload(file: File) {
  const uploadKey = Date.now().toString(36);
  uploads.set(uploadKey, file);
  return uploadKey;
}

/** Returns a displayable image of `file`; undefined while it loads, or if it is not an image. */
export const usePreview = (file: File | undefined) =>
  useSWRImmutable(file && [file], ([file]) => loadPreview(file), { shouldRetryOnError: false })
    .data;

async function loadPreview(file: File): Promise<ImageFieldsFragment> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await image.decode().catch(async () => {
    // The server converts the formats that the browser cannot decode, such as TIFF.
    image.src = (await executeOperation(PICTURE_PREVIEW_QUERY, { picture: file })).picturePreview;
    await image.decode();
  });
  return { url: image.src, width: image.naturalWidth, height: image.naturalHeight };
}
