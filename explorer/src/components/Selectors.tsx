// Controls that each set one URL search parameter.
import { useId } from "react";
import { useEdition } from "../api/edition";
import { capitalise } from "../format";
import { updateSearchParams, useSearchParams } from "../url";

/** Labels by value. Use a `Map` to preserve the order of integer-like keys. */
type Options = Record<string, string> | Map<string, string>;
type Props = { name: string; label: string; options: Options; value: string };

const getOptionEntries = (options: Options) =>
  options instanceof Map ? [...options] : Object.entries(options);

export function Select({ name, label, options, value }: Props) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        value={value}
        onChange={(event) => updateSearchParams({ [name]: event.target.value })}
      >
        {getOptionEntries(options).map(([key, text]) => (
          <option key={key} value={key}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Tabs({ name, label, options, value }: Props) {
  return (
    <fieldset className="tabs" aria-label={label}>
      {getOptionEntries(options).map(([key, text]) => (
        <button
          key={key}
          type="button"
          aria-pressed={key === value}
          onClick={() => updateSearchParams({ [name]: key })}
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}

type LensTabsProps = {
  /** A first tab that selects no lens, for a result that combines them. */
  combined?: { label: string; description: string };
};

export function LensTabs({ combined }: LensTabsProps) {
  const { edition } = useEdition();
  const defaultLens = combined ? "" : (edition?.defaultLens ?? "");
  const selectedLens = useSearchParams().getString("lens") ?? defaultLens;
  const tabs = [
    ...(combined ? [{ name: "", ...combined }] : []),
    ...(edition?.lenses ?? []).map((lens) => ({ ...lens, label: capitalise(lens.name) })),
  ];
  const options = new Map(tabs.map(({ name, label }) => [name, label]));
  return (
    <div className="lenses">
      <Tabs name="lens" label="Lens" options={options} value={selectedLens} />
      <small>{tabs.find(({ name }) => name === selectedLens)?.description}</small>
    </div>
  );
}
