import { type ReactNode, type SubmitEvent, useRef, useState } from "react";
import { ErrorMessage } from "./QueryResult";
import { type ReviewMutation, useReviewSubmission } from "./ReviewProvider";
import { ShortcutButton } from "./ShortcutButton";
import { useShortcut } from "./shortcuts";

type ReviewAnnotations = { citation: string | null; note: string | null };

export type ReviewAction = {
  label: string;
  shortcut?: string;
  mutate: (annotations: ReviewAnnotations) => ReviewMutation;
};

type Props = {
  /** Identifies what is reviewed. The citation and note typed for it last until the tab closes. */
  draftKey: string;
  actions: ReviewAction[];
  isStale?: boolean;
  children?: ReactNode;
};

/** Renders `children`, the citation and note inputs, and one button for each of `actions`. */
export function ReviewForm({ draftKey, actions, isStale, children }: Props) {
  const { submitReview, isSubmitting, error } = useReviewSubmission();
  const [citation, setCitation] = useDraft(`${draftKey} citation`);
  const [note, setNote] = useDraft(`${draftKey} note`);
  const citationRef = useRef<HTMLInputElement>(null);
  const hasShortcuts = actions.some((action) => action.shortcut);
  useShortcut(hasShortcuts ? "n" : undefined, () => citationRef.current?.focus());

  async function submitAction(action: ReviewAction) {
    const annotations = { citation: citation.trim() || null, note: note.trim() || null };
    if (!(await submitReview(action.mutate(annotations)))) return;
    setCitation("");
    setNote("");
  }

  return (
    <form
      className="review-form"
      // Prevent implicit submission: Enter in an input must not submit a verdict.
      onSubmit={(event: SubmitEvent) => event.preventDefault()}
      onKeyDown={(event) => event.key === "Escape" && (event.target as HTMLElement).blur()}
    >
      {children}
      <label className="field">
        <span>Citation {hasShortcuts && <kbd>n</kbd>}</span>
        <input
          ref={citationRef}
          placeholder="Author, title, year, page"
          value={citation}
          onChange={({ target }) => setCitation(target.value)}
        />
      </label>
      <label className="field">
        Private note
        <input value={note} onChange={({ target }) => setNote(target.value)} />
      </label>
      <div className="buttons">
        {actions.map((action) => (
          <ShortcutButton
            key={action.label}
            shortcut={action.shortcut}
            disabled={isSubmitting || isStale}
            // The second click of a double click would review the next item in a queue.
            onClick={({ detail }) => detail < 2 && submitAction(action)}
          >
            {action.label}
          </ShortcutButton>
        ))}
      </div>
      {error && <ErrorMessage error={error} />}
    </form>
  );
}

/** A text state that is kept in `sessionStorage`. `key` must not change while it is mounted. */
function useDraft(key: string) {
  const storageKey = `paragone.draft ${key}`;
  const [text, setText] = useState(() => sessionStorage.getItem(storageKey) ?? "");
  function saveText(newText: string) {
    setText(newText);
    if (newText) sessionStorage.setItem(storageKey, newText);
    else sessionStorage.removeItem(storageKey);
  }
  return [text, saveText] as const;
}
