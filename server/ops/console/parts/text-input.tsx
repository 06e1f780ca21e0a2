import { useId } from "preact/hooks";

interface TextInputProps {
  value: string;
  placeholder?: string;
  inputMode?: "decimal" | "text";
  /** The id of a `<datalist>` that many fields share. */
  list?: string;
  /** Suggestions of its own. */
  examples?: string[];
  onInput(event: { currentTarget: { value: string } }): void;
  onKeyDown?(event: KeyboardEvent): void;
}

export function TextInput({ examples, list, ...rest }: TextInputProps) {
  const id = useId();
  return (
    <>
      <input {...rest} type="text" list={examples ? id : list} />
      {examples && (
        <datalist id={id}>
          {examples.map((example) => (
            <option key={example} value={example} />
          ))}
        </datalist>
      )}
    </>
  );
}
