import { useState } from "react";
import { executeOperation } from "../../api/client";
import { type ReviewAction, ReviewForm } from "../../components/ReviewForm";
import { capitalise, formatMaker } from "../../format";
import { graphql } from "../../generated";
import type { CorrectionWarningsQuery, PaintingSummaryFragment } from "../../generated/graphql";

const CORRECT_PAINTING_MUTATION = graphql(`
  mutation CorrectPainting($painting: ID!, $title: String, $maker: String, $date: String, $note: String, $citation: String) {
    review: correctPainting(painting: $painting, title: $title, maker: $maker, date: $date, note: $note, citation: $citation) {
      ...ReviewSummary
    }
  }
`);

const HIDE_PAINTING_MUTATION = graphql(`
  mutation HidePainting($painting: ID!, $note: String, $citation: String) {
    review: hidePainting(painting: $painting, note: $note, citation: $citation) { ...ReviewSummary }
  }
`);

const CORRECTION_WARNINGS_QUERY = graphql(`
  query CorrectionWarnings($painting: ID!, $maker: String, $date: String) {
    warnings: correctionWarnings(painting: $painting, maker: $maker, date: $date) { field message replacements }
  }
`);

type Fields = Record<string, string>;

export function CorrectionForm({ painting }: { painting: PaintingSummaryFragment }) {
  const currentFields = {
    title: painting.title ?? "",
    maker: painting.makers.map(formatMaker).join("; "),
    date: painting.date ?? "",
  };
  return (
    <details>
      <summary>Correct or hide</summary>
      <CorrectionFields
        key={JSON.stringify(currentFields)}
        id={painting.id}
        currentFields={currentFields}
      />
    </details>
  );
}

function CorrectionFields({ id, currentFields }: { id: string; currentFields: Fields }) {
  const [fields, setFields] = useState(currentFields);
  const [warnings, setWarnings] = useState<CorrectionWarningsQuery["warnings"]>([]);
  function setField(name: string, value: string) {
    setFields({ ...fields, [name]: value });
    setWarnings([]);
  }
  const actions: ReviewAction[] = [
    {
      label: warnings.length ? "Save anyway" : "Save the correction",
      async mutate(annotations) {
        // Send only the changed fields, so that the others keep tracking the source catalog.
        const changes = Object.fromEntries(
          Object.entries(fields).filter(([name, value]) => value !== currentFields[name]),
        );
        if (!warnings.length) {
          const variables = { painting: id, maker: changes.maker, date: changes.date };
          const result = await executeOperation(CORRECTION_WARNINGS_QUERY, variables);
          setWarnings(result.warnings);
          if (result.warnings.length) return null;
        }
        return executeOperation(CORRECT_PAINTING_MUTATION, {
          painting: id,
          ...changes,
          ...annotations,
        });
      },
    },
    {
      label: "Hide this painting",
      mutate: (annotations) =>
        executeOperation(HIDE_PAINTING_MUTATION, { painting: id, ...annotations }),
    },
  ];
  return (
    <ReviewForm draftKey={`painting ${id}`} actions={actions}>
      {Object.entries(fields).map(([name, value]) => (
        <label key={name} className="field">
          {capitalise(name)}
          <input value={value} onChange={({ target }) => setField(name, target.value)} />
        </label>
      ))}
      {warnings.map(({ field, message, replacements }) => (
        <p key={message} className="caveat buttons" role="alert">
          {message}
          {replacements.map((text) => (
            <button key={text} type="button" onClick={() => setField(field, text)}>
              Use “{text}”
            </button>
          ))}
        </p>
      ))}
    </ReviewForm>
  );
}
