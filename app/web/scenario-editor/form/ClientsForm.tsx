import type { ReactNode } from "react";
import { t } from "../../../words";
import { Button } from "../../ui/Button";
import { ChoiceField } from "../../ui/field/ChoiceField";
import { asCrowd, asList, freeName } from "../cast";
import { Fields } from "./controls";
import { Items } from "./Fold";
import { useForm } from "./Form";
import { CLIENT_FIELDS, CROWD_FIELDS } from "./fields";

/** The buyers, as a list or a crowd. It goes inside a `Form`. */
export function ClientFields(): ReactNode {
  const { scenario, applied, problems, set, replace } = useForm();
  const { clients } = scenario;
  const isList = Array.isArray(clients);
  const isSound = !problems.some(({ path }) => path[0] === "clients");
  return (
    <>
      {isSound && (
        <ChoiceField<"list" | "crowd">
          label={t("edit.clients.form")}
          value={isList ? "list" : "crowd"}
          choices={["list", "crowd"] as const}
          nameOf={(form) => t(`edit.clients.${form}`)}
          onChange={() => replace(isList ? asCrowd(applied) : asList(applied))}
        />
      )}
      {isList ? (
        <>
          <Items
            list="clients"
            of={clients}
            summary={({ id = "" }) => t("edit.clients.one", { name: id })}
            removal={({ id = "" }) => t("edit.clients.remove", { name: id })}
          >
            {(index) => <Fields at={["clients", index]} fields={CLIENT_FIELDS} />}
          </Items>
          <Button
            onClick={() =>
              set(["clients"], [...clients, { id: freeName(scenario), startMs: clients.at(-1)?.startMs }])
            }
          >
            {t("edit.clients.add")}
          </Button>
        </>
      ) : (
        <Fields at={["clients"]} fields={CROWD_FIELDS} />
      )}
    </>
  );
}
