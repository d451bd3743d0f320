// Runs the C readers, each time in an instance of their own, and answers what host/host.c asks.
import { type ErrorCode, FoglineError } from '../core/error.js';
import { Heap, type Pointer, type Scope } from '../core/heap.js';
import { MAX_TEAMS } from '../generated/constants.js';
import {
  levelErrorCodec,
  type LevelOptions,
  levelOptionsCodec,
  statusWords,
} from '../generated/structs.js';
import { Documents } from './document.js';
import { JSON_FAULTS, parseJson } from './json.js';
import { Memory } from './memory.js';

/** Why a level cannot be opened. Its message is "file: place: reason", as on the command line. */
export class LevelError extends FoglineError {
  constructor(
    code: ErrorCode,
    /** The one at fault, which may be a tileset or a template. */
    readonly file: string,
    /** Such as "line 12" or "obstacles[3].radius"; empty for the whole file. */
    readonly place: string,
    readonly reason: string,
    /** The path of a file that the level needs and was not given. */
    readonly missing?: string,
  ) {
    super(code, [file, place, reason].filter(Boolean).join(': '));
  }
}

/** @internal What host/host.c adds to the library's calls. */
export type HostCalls = Record<
  | `web_${'json_fault' | 'xml_start' | 'xml_text' | 'xml_fault' | 'allies' | 'foes' | 'write'}`
  | `fogline_xml_${'end' | 'declarations'}`,
  (...values: number[]) => number
>;

/** @internal */
export interface Supplies {
  /** The bytes, or why there are none. */
  file(path: string): Uint8Array | string;
  /** The level's own file, if the game has parsed it. Its bytes are then `PARSED`. */
  readonly parsed?: object;
  /** The imports that only other formats need. */
  readonly imports?: (reader: Reader) => WebAssembly.ModuleImports;
}

/** @internal */
export const PARSED = '{}';

/** The C library's snprintf brings these along, and never calls them. */
const BAD_DESCRIPTOR = (): number => 8;
const NO_STREAMS = { fd_close: BAD_DESCRIPTOR, fd_seek: BAD_DESCRIPTOR, fd_write: BAD_DESCRIPTOR };

/** @internal */
export class Reader {
  readonly memory = new Memory();
  readonly scope: Scope;
  readonly calls: HostCalls;
  /** The first JSON that was read. */
  root: unknown;
  #unread: string | undefined;
  #ownPath = '';
  /** Whether the latest file is the level's own, which may be read twice. */
  #hasReadOwnFile = false;

  constructor(module: WebAssembly.Module, supplies: Supplies) {
    const documents = new Documents(this.memory);
    const host = {
      ...documents.imports,
      ...supplies.imports?.(this),
      readFile: (path: number, span: number) => this.#readFile(supplies, path, span),
      parseJson: (at: number, size: number, fault: number) =>
        documents.handleOf(
          this.#hasReadOwnFile && supplies.parsed
            ? (this.root = supplies.parsed)
            : this.#parseJson(at, size, fault),
        ),
    };
    const heap = new Heap(
      new WebAssembly.Instance(module, { host, wasi_snapshot_preview1: NO_STREAMS }),
    );
    this.memory.heap = heap;
    this.scope = { heap, idOf: () => 0n, blockerOf: () => null };
    this.calls = heap.exports as unknown as HostCalls;
  }

  #readFile(supplies: Supplies, pathAt: number, span: number): number {
    const path = this.memory.getText(pathAt);
    this.#hasReadOwnFile = path === (this.#ownPath ||= path);
    const bytes = supplies.file(path);
    if (typeof bytes === 'string') {
      this.#unread = path;
      return this.memory.putText(bytes);
    }
    const at = this.memory.put(bytes);
    this.scope.heap.setUint32(span, at);
    this.scope.heap.setUint32(span + 4, at + bytes.length);
    return 0;
  }

  #parseJson(at: number, size: number, fault: number): unknown {
    const parsed = parseJson(this.scope.heap.bytesAt(at, size));
    if ('value' in parsed) {
      this.root ??= parsed.value;
      return parsed.value;
    }
    const { kind, line, column, message = '' } = parsed;
    const text = this.memory.putText(message);
    this.calls.web_json_fault(fault, JSON_FAULTS.indexOf(kind), line, column, text);
    return undefined;
  }

  load(path: string, options: LevelOptions): Pointer<'level'> | LevelError {
    const { scope } = this;
    const { heap } = scope;
    const [level, error] = [heap.allocate(4), heap.allocate(levelErrorCodec.size)];
    const status = heap.exports.fogline_level_load(
      heap.putText(path),
      levelOptionsCodec.write(scope, heap.allocate(levelOptionsCodec.size), options),
      level,
      error,
      levelErrorCodec.size,
    );
    if (status === 0) {
      return heap.getUint32(level) as Pointer<'level'>;
    }
    const { file, place, cause } = levelErrorCodec.read(scope, error);
    const code = statusWords[status] as ErrorCode;
    return new LevelError(code, file, place, cause, code === 'file' ? this.#unread : undefined);
  }

  /** The mask of each team that the level states one for. */
  teams(level: Pointer<'level'>, relation: 'allies' | 'foes'): [team: number, mask: number][] {
    return Array.from({ length: MAX_TEAMS }, (_, team): [number, number] => [
      team,
      this.calls[`web_${relation}`](level, team),
    ]).filter(([, mask]) => mask >= 0);
  }
}
