import { useCombobox } from "downshift";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { executeOperation, type Operation } from "../api/client";
import { useQuery } from "../api/queries";

type Props<Item> = {
  label: string;
  placeholder: string;
  emptyMessage: string;
  /** Shown in the input while the user is not typing. */
  selectedText: string | undefined;
  operation: Operation<{ results: { nodes: Item[] } }, { text: string }>;
  renderItem: (item: Item) => ReactNode;
  onSelect: (id: string) => void;
};

/** A combobox that lists the results of `operation` for the typed text. */
export function SearchPicker<Item extends { id: string }>(props: Props<Item>) {
  const { label, placeholder, emptyMessage, selectedText, operation, renderItem, onSelect } = props;
  const [inputText, setInputText] = useState<string | null>(null);
  const query = useQuery(operation, inputText === null ? null : { text: inputText });
  const items = query.error ? [] : (query.data?.results.nodes ?? []);
  const combobox = useCombobox<Item>({
    items,
    inputValue: inputText ?? selectedText ?? "",
    selectedItem: null,
    defaultHighlightedIndex: 0,
    itemToString: () => "",
    onIsOpenChange: ({ isOpen }) => setInputText((text) => (isOpen ? (text ?? "") : null)),
    onSelectedItemChange: ({ selectedItem }) => selectedItem && onSelect(selectedItem.id),
    // Do not select the highlighted item when Tab moves the focus out of the input.
    stateReducer: (_, { type, changes }) =>
      type === useCombobox.stateChangeTypes.InputBlur
        ? { ...changes, selectedItem: null }
        : changes,
  });

  /** While `query` is loading, `items` match the previous text, so Enter awaits the new result. */
  async function handleKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    if (event.key !== "Enter" || !query.isLoading) return;
    Object.assign(event.nativeEvent, { preventDownshiftDefault: true });
    const input = event.currentTarget;
    const text = input.value;
    // `query` reports a failure of the same request.
    const data = await executeOperation(operation, { text }).catch(() => undefined);
    const firstItem = data?.results.nodes[0];
    if (!firstItem || input.value !== text || !input.isConnected) return;
    combobox.closeMenu();
    onSelect(firstItem.id);
  }

  return (
    <div className="field picker">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: downshift sets htmlFor */}
      <label {...combobox.getLabelProps()}>{label}</label>
      <input
        placeholder={selectedText ?? placeholder}
        {...combobox.getInputProps({
          onChange: (event) => setInputText(event.currentTarget.value),
          onKeyDown: handleKeyDown,
        })}
      />
      <ul {...combobox.getMenuProps()} hidden={!combobox.isOpen || !items.length}>
        {items.map((item, index) => (
          <li
            key={item.id}
            data-active={index === combobox.highlightedIndex}
            {...combobox.getItemProps({ item, index })}
          >
            {renderItem(item)}
          </li>
        ))}
      </ul>
      {combobox.isOpen && inputText !== null && !query.isLoading && !items.length && (
        <p role="status">{query.error?.message ?? emptyMessage}</p>
      )}
    </div>
  );
}
