import "./year-range.css";
import { useId } from "react";
import { updateSearchParams, useSearchParams, type YearRange } from "../url";

/** Returns the range of years in the URL, as query variables. */
export function useYearRange(): YearRange {
  const { getInteger } = useSearchParams();
  return { fromYear: getInteger("fromYear"), toYear: getInteger("toYear") };
}

/** Sets the range on submit: a half-typed year would be a different, valid range. */
export function YearRangeInput({ label }: { label: string }) {
  const id = useId();
  const range = useYearRange();
  const fields = [
    ["fromYear", `${label} from`],
    ["toYear", "to"],
  ] as const;
  return (
    <form
      key={`${range.fromYear} ${range.toYear}`}
      className="buttons year-range"
      onSubmit={(event) => {
        event.preventDefault();
        const values = new FormData(event.currentTarget);
        updateSearchParams(
          Object.fromEntries(fields.map(([name]) => [name, String(values.get(name))])),
        );
      }}
    >
      {fields.map(([name, text]) => (
        <div key={name} className="field">
          <label htmlFor={id + name}>{text}</label>
          <input
            id={id + name}
            name={name}
            type="number"
            min={-99999}
            max={99999}
            placeholder="Any year"
            defaultValue={range[name] ?? ""}
          />
        </div>
      ))}
      <button type="submit">Apply</button>
      {(range.fromYear !== null || range.toYear !== null) && (
        <button type="button" onClick={() => updateSearchParams({ fromYear: null, toYear: null })}>
          All years
        </button>
      )}
    </form>
  );
}
