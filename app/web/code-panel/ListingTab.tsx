import { createElement, memo, type ReactNode, use } from "react";
import type { CodeLine } from "../../../sim/clients/listing/code";
import type { Language } from "../../../sim/clients/listing/dialects";
import type { Listing } from "../../../sim/clients/listing/listing";
import { stackAt } from "../../../sim/clients/listing/locate";
import { getOrAdd } from "../../../sim/collections";
import { t } from "../../words";
import "../../words/code";
import { describeNote } from "../../words/listing";
import { useLanguage } from "../ui/use-language";
import "../ui/code-editor/syntax.css";
import { clientTone } from "../../view/tones";
import { Featured } from "../ui/featured";
import { Badges } from "./Badges";
import { Follower } from "./Follower";
import { folded } from "./fold";
import type { Mark } from "./marks";

const TOKENS =
  /("[^"]*")|\b(\d+|true|false|null)\b|(?<!\.)\b(async|await|break|catch|class|const|continue|export|finally|function|if|import|instanceof|let|new|return|synchronized|throws?|try|var|void|while)\b/;
/** `split` gives the text between two tokens, and then each group of TOKENS. */
const TOKEN_CLASSES = [undefined, "tok-string", "tok-number", "tok-keyword"];

const LAMBDA = /^(.*?-> )(.+)$/;

const highlighted = (text: string): ReactNode[] =>
  text.split(TOKENS).map((piece, at) => {
    const className = TOKEN_CLASSES[at % TOKEN_CLASSES.length];
    return piece && className ? createElement("span", { className }, piece) : piece;
  });

export const Source = memo(function Source({
  line: { text, note, depth },
}: {
  readonly line: CodeLine;
}): ReactNode {
  useLanguage();
  const [, head = text, body] = LAMBDA.exec(text) ?? [];
  const comment = note && `// ${describeNote(note)}`;
  const isComment = text.startsWith("//");
  return createElement(
    "code",
    { className: isComment ? "tok-comment" : undefined, style: { marginInlineStart: `${depth * 2}ch` } },
    ...(isComment ? [head] : highlighted(head)),
    body && createElement("span", { className: "lambda-body" }, ...highlighted(body)),
    text && comment && " ",
    comment && <span className="tok-comment">{comment}</span>,
  );
});

export const FOLD = <div className="fold-mark">⋯</div>;

export interface ListingProps {
  readonly language: Language;
  readonly listing: Listing;
  readonly marks: readonly Mark[];
  /** The lines that a lesson speaks of. */
  readonly spotlight?: RegExp;
  /** Leaves out what is far from those lines and from every client. */
  readonly isFolded?: boolean;
  /** What stands above and below the code. */
  readonly above?: ReactNode;
  readonly below?: ReactNode;
}

/** The lock's code. A client that is inside a function is marked there, and at the call. */
export function ListingTab(props: ListingProps): ReactNode {
  const { language, listing, marks, spotlight, isFolded, above, below } = props;
  const featured = use(Featured);
  const marksOn = new Map<CodeLine, Mark[]>();
  for (const mark of marks) {
    for (const line of stackAt(listing, mark.path)) getOrAdd(marksOn, line, () => []).push(mark);
  }

  function row(line: CodeLine | null): ReactNode {
    if (line === null) return FOLD;
    const here = marksOn.get(line);
    return (
      <div
        className={here ? `line current ${clientTone(featured, here[0]?.client)}` : "line"}
        data-place={spotlight?.test(line.text) ? line.text : undefined}
      >
        <Source line={line} />
        {here && <Badges marks={here} namesWatchdogs />}
      </div>
    );
  }

  // The request has every client's mark, so the functions that it calls are shown only for the spotlight.
  const isWanted = (line: CodeLine): boolean =>
    (marksOn.has(line) && listing[0]?.includes(line)) || spotlight?.test(line.text) === true;
  const shown = isFolded
    ? listing
        .filter((lines) => lines.some(isWanted))
        .map((lines) => folded(lines, (line, at) => at === 0 || isWanted(line)))
    : listing;
  const functions = shown.map((lines) => createElement("div", { className: "function" }, ...lines.map(row)));
  return (
    <Follower
      label={t(`code.tab.${language}`)}
      className="listing"
      moment={`${spotlight} ${JSON.stringify(marks)}`}
    >
      {above}
      {createElement("div", null, ...functions)}
      {below ?? <p className="hint">{t("code.about")}</p>}
    </Follower>
  );
}
