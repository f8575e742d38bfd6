import { lazy, type ReactNode } from "react";
import type { PageProps } from "../shell/pages";
import { FrontPage } from "./FrontPage";

const LessonPage = lazy(() => import("./LessonPage"));
const Guide = lazy(() => import("./Guide"));
const Glossary = lazy(() => import("./Glossary"));

export function LearnPage({ path: [name, ...rest], openInLab }: PageProps): ReactNode {
  if (name === undefined) return <FrontPage />;
  if (name === "guide") return <Guide answers={rest} />;
  if (name === "glossary") return <Glossary />;
  return <LessonPage key={name} id={name} number={Number(rest[0])} openInLab={openInLab} />;
}
