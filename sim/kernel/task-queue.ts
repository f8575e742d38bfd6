import type { Task } from "./task";

const runsBefore = (a: Task, b: Task): boolean => a.atMs < b.atMs || (a.atMs === b.atMs && a.order < b.order);

/**
 * Tasks in the order that they are due. Timers go in a binary heap, and know their slot in it: nearly
 * every command's timeout is cancelled. Messages, which mostly come due in the order that they were
 * sent, wait in a plain line. With those in the heap too, a big crowd's run takes up to half as long again.
 */
export class TaskQueue {
  private readonly heap: Task[] = [];
  private lineHead: Task | null = null;
  private lineTail: Task | null = null;

  get first(): Task | null {
    const { lineHead } = this;
    if (this.heap.length === 0) return lineHead;
    const top = this.heap[0] as Task;
    return lineHead !== null && runsBefore(lineHead, top) ? lineHead : top;
  }

  get size(): number {
    let size = this.heap.length;
    for (let task = this.lineHead; task !== null; task = task.next) size++;
    return size;
  }

  add(task: Task): void {
    this.siftUp(task, this.heap.length);
  }

  /** For a task that will not be removed before it is first. */
  addToLine(task: Task): void {
    const { lineTail } = this;
    if (lineTail === null) this.lineHead = task;
    else if (runsBefore(lineTail, task)) lineTail.next = task;
    else {
      this.add(task);
      return;
    }
    this.lineTail = task;
  }

  remove(task: Task): void {
    if (task === this.lineHead) {
      this.lineHead = task.next;
      if (task.next === null) this.lineTail = null;
      task.next = null;
      return;
    }
    const last = this.heap.pop() as Task;
    if (last !== task) this.siftUp(last, this.sinkHole(task.slot));
    task.slot = -1;
  }

  /** Moves a hole down to a leaf, promoting the earlier child at each level. */
  private sinkHole(slot: number): number {
    const { heap } = this;
    let hole = slot;
    for (let child = 2 * hole + 1; child < heap.length; child = 2 * hole + 1) {
      if (child + 1 < heap.length && runsBefore(heap[child + 1] as Task, heap[child] as Task)) child++;
      this.place(heap[child] as Task, hole);
      hole = child;
    }
    return hole;
  }

  private siftUp(task: Task, slot: number): void {
    let hole = slot;
    while (hole > 0) {
      const parentSlot = (hole - 1) >> 1;
      const parent = this.heap[parentSlot] as Task;
      if (!runsBefore(task, parent)) break;
      this.place(parent, hole);
      hole = parentSlot;
    }
    this.place(task, hole);
  }

  private place(task: Task, slot: number): void {
    this.heap[slot] = task;
    task.slot = slot;
  }
}
