import { updateSearchParams } from "../../url";

/** Removes the URL parameter `name`, which holds the selected item's id. */
export function DeselectButton({ name }: { name: string }) {
  return (
    <button
      type="button"
      aria-label="Deselect"
      onClick={() => updateSearchParams({ [name]: null })}
    >
      ×
    </button>
  );
}
