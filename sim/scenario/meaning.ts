import { causes, type Fault, strikes } from "../faults";
import { GATEWAY, isServerName, LOCKS, masterName, replicaName, SENTINEL, STORE } from "../names";
import type { Path, Problem, Sort } from "./problem";
import { rosterOf } from "./roster";
import type { Expectation, Scenario, ScenarioFile, WorkTime } from "./schema";
import { suggest } from "./suggest";
import { canGuard, isSale, occursIn } from "./workload";

const ANY_SORT: readonly Sort[] = ["client", "service", "server"];

function targetSorts(fault: Fault): readonly Sort[] {
  if (strikes(fault, "request")) return ["client"];
  // A service has a clock too, which a program can read.
  return strikes(fault, "server") && !causes(fault, "skew") ? ["server"] : ANY_SORT;
}

/** Who is who in one scenario. */
class Directory {
  private readonly serviceOf: ReadonlyMap<string, string>;
  private readonly services: ReadonlySet<string>;

  constructor(private readonly scenario: Scenario) {
    this.serviceOf = new Map(rosterOf(scenario).map(({ id, service }) => [id, service]));
    this.services = new Set(this.serviceOf.values());
  }

  processOf(name: string): string {
    return this.serviceOf.get(name) ?? name;
  }

  /** A sale has no gateway, so a client or a service may have that name. */
  isServer(name: string): boolean {
    return isServerName(name) && (name !== GATEWAY || !isSale(this.scenario));
  }

  *lookUp(name: string, wanted: readonly Sort[], path: Path): Generator<Problem> {
    const found = this.sortOf(name);
    if (!found) {
      const suggestion = suggest(
        name,
        wanted.flatMap((sort) => this.examplesOf(sort)),
      );
      yield { code: "unknown-name", name, wanted, suggestion, path };
    } else if (!wanted.includes(found)) {
      yield { code: "wrong-sort", name, wanted, found, path };
    }
  }

  /** Any preset's server counts: under a preset that lacks it, the fault is merely unfired. */
  private sortOf(name: string): Sort | undefined {
    if (this.serviceOf.has(name)) return "client";
    if (this.services.has(name)) return "service";
    return this.isServer(name) ? "server" : undefined;
  }

  private examplesOf(sort: Sort): string[] {
    if (sort === "server")
      return [masterName(0), replicaName(0), SENTINEL, STORE, GATEWAY].filter((name) => this.isServer(name));
    return [...(sort === "client" ? this.serviceOf.keys() : this.services)];
  }
}

function* rangeProblems(workMs: WorkTime | undefined, path: Path): Generator<Problem> {
  if (typeof workMs === "object" && workMs.minMs > workMs.maxMs)
    yield { code: "empty-range", ...workMs, path };
}

function* clientProblems({ clients }: Scenario, directory: Directory): Generator<Problem> {
  if (!Array.isArray(clients)) return;
  const ids = new Set<string>();
  for (const [index, { id, service, workMs }] of clients.entries()) {
    const at = (field: string): Path => ["clients", index, field];
    if (directory.isServer(id)) yield { code: "server-name", name: id, path: at("id") };
    else if (ids.has(id)) yield { code: "duplicate-id", name: id, path: at("id") };
    ids.add(id);

    if (service !== undefined && directory.isServer(service)) {
      yield { code: "server-name", name: service, path: at("service") };
    } else if (service !== undefined && directory.processOf(service) !== service) {
      yield { code: "service-is-client", name: service, path: at("service") };
    }
    yield* rangeProblems(workMs, at("workMs"));
  }
}

function* faultProblems(fault: Fault, path: Path, directory: Directory): Generator<Problem> {
  if (fault.atMs === undefined && !fault.when) yield { code: "no-trigger", path };
  if (fault.atMs !== undefined && fault.when) yield { code: "two-triggers", path };
  if (fault.when) yield* directory.lookUp(fault.when.client, ["client"], [...path, "when", "client"]);

  if ("target" in fault) {
    yield* directory.lookUp(fault.target, targetSorts(fault), [...path, "target"]);
  } else if ("from" in fault) {
    yield* directory.lookUp(fault.from, ANY_SORT, [...path, "from"]);
    yield* directory.lookUp(fault.to, ANY_SORT, [...path, "to"]);
    if (directory.processOf(fault.from) === directory.processOf(fault.to)) {
      yield { code: "self-link", name: fault.to, other: fault.from, path: [...path, "to"] };
    }
  } else {
    const firstSide = new Map(fault.between[0].map((name) => [directory.processOf(name), name]));
    for (const [side, names] of fault.between.entries()) {
      for (const [index, name] of names.entries()) {
        const at = [...path, "between", side, index];
        yield* directory.lookUp(name, ANY_SORT, at);
        const other = side > 0 ? firstSide.get(directory.processOf(name)) : undefined;
        if (other !== undefined) yield { code: "both-sides", name, other, path: at };
      }
    }
  }
}

function* expectationProblems(
  { clients = {}, order = [] }: Expectation,
  base: Path,
  directory: Directory,
): Generator<Problem> {
  for (const name of Object.keys(clients)) {
    const path = [...base, "clients", name];
    if (name === "__proto__") yield { code: "reserved-name", name, path };
    else yield* directory.lookUp(name, ["client"], path);
  }
  for (const [index, name] of order.entries()) {
    yield* directory.lookUp(name, ["client"], [...base, "order", index]);
  }
}

/** Reads the file, not the parsed scenario: zod drops a `__proto__` key, and its expectation with it. */
function* expectProblems({ expect = {}, fix }: ScenarioFile, directory: Directory): Generator<Problem> {
  for (const [preset, expectation = {}] of Object.entries(expect)) {
    const path = ["expect", preset];
    if (preset === "__proto__") yield { code: "reserved-name", name: preset, path };
    else yield* expectationProblems(expectation, path, directory);
  }
  if (fix) yield* expectationProblems(fix.expect, ["fix", "expect"], directory);
}

/** The names that only another workload has a use for. A test of them would pass or fail for no reason. */
function* workloadProblems(scenario: Scenario): Generator<Problem> {
  const { workload, lock, faults, expect = {}, fix } = scenario;
  const foreign = (name: string, ...path: Path): Problem => ({
    code: "other-workload",
    name,
    workload: workload.type,
    path,
  });
  const expectations = Object.entries(expect).map(([preset, each]): [Path, Expectation] => [
    ["expect", preset],
    each,
  ]);
  if (fix) expectations.push([["fix", "expect"], fix.expect]);

  if (!canGuard(lock.preset, scenario)) yield foreign(lock.preset, "lock", "preset");
  const fixed = fix?.change.lock?.preset;
  if (fixed && !canGuard(fixed, scenario)) yield foreign(fixed, "fix", "change", "lock", "preset");
  for (const preset of LOCKS)
    if (preset in expect && !canGuard(preset, scenario)) yield foreign(preset, "expect", preset);
  for (const [index, { when }] of faults.entries())
    if (when && !occursIn(scenario, when.reaches))
      yield foreign(when.reaches, "faults", index, "when", "reaches");
  for (const [path, { violations = [], clients = {}, ...counts } = {}] of expectations) {
    const named = [
      ...Object.keys(counts).map((count) => [count, count] as const),
      ...violations.map((kind, index) => [kind, "violations", index] as const),
      ...Object.entries(clients).map(([id, result]) => [result, "clients", id] as const),
    ];
    for (const [name, ...rest] of named) if (!occursIn(scenario, name)) yield foreign(name, ...path, ...rest);
  }
}

/** What is wrong with a scenario whose fields are each valid alone. */
export function* meaningProblems(scenario: Scenario, file: ScenarioFile): Generator<Problem> {
  const directory = new Directory(scenario);
  yield* clientProblems(scenario, directory);
  yield* rangeProblems(scenario.shop.workMs, ["shop", "workMs"]);
  yield* rangeProblems(scenario.workload.workMs, ["workload", "workMs"]);
  yield* workloadProblems(scenario);
  for (const [index, fault] of scenario.faults.entries()) {
    yield* faultProblems(fault, ["faults", index], directory);
  }
  yield* expectProblems(file, directory);
  for (const section of ["shop", "workload"] as const)
    yield* rangeProblems(scenario.fix?.change[section]?.workMs, ["fix", "change", section, "workMs"]);
}
