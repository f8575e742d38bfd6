import { type KeyboardEvent, type ReactNode, use, useEffect, useEffectEvent, useRef, useState } from "react";
import { t } from "../../../words";
import "../../../words/typed";
import { sentenceGap } from "../../../words/spacing";
import type { Notation, Reading } from "../../../words/typed";
import { Labelled, type Labels } from "./Labelled";
import { FieldOwner, setTyping, useTyping } from "./typing";
import { useBlurAtClick } from "./use-blur-at-click";

/** Long enough that 2000 does not run as 2, 20 and 200 first. */
const PAUSE_MS = 400;
const STEPS: Readonly<Record<string, 1 | -1>> = { ArrowUp: 1, ArrowDown: -1 };

interface Props<Value> extends Labels {
  /** Tells it from the other fields of its `FieldOwner`. */
  readonly name: string;
  readonly notation: Notation<Value>;
  readonly value: Value;
  readonly placeholder?: string;
  readonly isWide?: boolean;
  /** Also passes a value on when the typing pauses, and takes it back if the text then turns out bad. */
  readonly isLive?: boolean;
  /** Why a value must not be passed on. */
  readonly check?: (value: Value) => string | undefined;
  /** Lets ↑ and ↓ count the value up and down. */
  readonly step?: (value: Value, by: 1 | -1) => Value;
  /** One visit to the field is one gesture. */
  readonly onChange: (value: Value, gesture: symbol) => void;
}

/**
 * The field for anything typed. It passes its value on at Enter or on being left, and otherwise keeps the text
 * and says why it is refused. So what it shows is either in use or marked.
 */
export function TypedField<Value>(props: Props<Value>): ReactNode {
  const { name, notation, value, placeholder, isWide, isLive, check, step, onChange, ...labels } = props;
  const owner = use(FieldOwner);
  const written = notation.write(value);
  const draft = useTyping()[name];
  // A value that changes from outside, as by Undo or Back, takes the text's place.
  const typed = draft?.base === written ? draft.text : undefined;
  const [phase, setPhase] = useState<"resting" | "typing" | "composing">("resting");
  const input = useRef<HTMLInputElement>(null);
  const visit = useRef<{ readonly gesture: symbol; readonly before: Value } | null>(null);

  function read(text: string): Reading<Value> {
    const reading = notation.read(text);
    const reason = reading.ok ? check?.(reading.value) : undefined;
    return reason === undefined ? reading : { ok: false, reason };
  }
  const reading = typed === undefined ? undefined : read(typed);

  function passOn({ keepsText = false } = {}): void {
    setPhase("resting");
    if (typed === undefined || reading === undefined) return;
    const { gesture, before } = visit.current ?? { gesture: Symbol(), before: value };
    const next = reading.ok ? reading.value : before;
    const base = notation.write(next);
    setTyping(owner, name, reading.ok && !keepsText ? undefined : { base, text: typed });
    if (base !== written) onChange(next, gesture);
  }

  function finish(): void {
    passOn();
    visit.current = null;
  }

  function type(text: string): void {
    visit.current ??= { gesture: Symbol(), before: value };
    setTyping(owner, name, { base: written, text });
    setPhase((now) => (now === "composing" ? now : "typing"));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const by = STEPS[event.key];
    // Safari ends a composition before the key that ends it arrives, with the code 229.
    if (phase === "composing" || event.keyCode === 229) event.stopPropagation();
    else if (event.key === "Enter") finish();
    else if (event.key === "Escape" && ownRefusal !== undefined) {
      event.stopPropagation();
      setTyping(owner, name, undefined);
    } else if (step && by) {
      event.preventDefault();
      type(notation.write(step(reading?.ok ? reading.value : value, by)));
    }
  }

  const onPause = useEffectEvent(() => passOn({ keepsText: true }));
  useEffect(() => {
    if (!isLive || phase !== "typing" || !typed) return;
    const timer = setTimeout(onPause, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [isLive, phase, typed]);

  useBlurAtClick(input, typed !== undefined);

  // Good text that a reload or a change of page cut short is passed on, as if the field had been left.
  const tidy = useEffectEvent(() => {
    if (reading?.ok && document.activeElement !== input.current) finish();
    if (typed !== undefined) return;
    visit.current = null;
    if (draft !== undefined) setTyping(owner, name, undefined);
  });
  useEffect(() => tidy());

  const text = typed ?? written;
  // A live field's page goes on showing a result, so the field says which value that has.
  const inUse = isLive
    ? sentenceGap() + t("typed.inUse", { value: `${written} ${notation.unit?.() ?? ""}`.trim() })
    : "";
  const ownRefusal = reading?.ok === false && phase === "resting" ? reading.reason + inUse : undefined;
  const hasUnit = /\d\s*$/.test(text) && ownRefusal === undefined;
  return (
    <Labelled {...labels} refusal={typed === undefined ? labels.refusal : ownRefusal}>
      {(ties) => (
        <span className={labels.isCompact ? "bare" : isWide ? "field wide" : "field"}>
          <input
            {...ties}
            {...(step && { role: "spinbutton", "aria-valuenow": Number(value) || undefined })}
            ref={input}
            aria-describedby={`${ties.id}-unit ${ties["aria-describedby"]}`}
            inputMode={notation.inputMode}
            enterKeyHint="done"
            autoComplete="off"
            autoCapitalize="off"
            spellCheck={false}
            placeholder={placeholder}
            value={text}
            onChange={({ target }) => type(target.value)}
            onCompositionStart={() => setPhase("composing")}
            onCompositionEnd={() => setPhase((now) => (now === "composing" ? "typing" : now))}
            onBlur={finish}
            onKeyDown={onKeyDown}
          />
          <span id={`${ties.id}-unit`} hidden={!hasUnit || !notation.unit}>
            {notation.unit?.()}
          </span>
        </span>
      )}
    </Labelled>
  );
}
