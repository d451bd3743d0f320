// Writes the constants, the enums as words, and a type, a reader and a writer for each struct.
import { camel, FIELD_DEFAULTS, isScalar, isSized, mappingOf, nameOf } from './types.js';

/** WebAssembly here has one allocator, one thread and one source of files. */
const NATIVE_ONLY = ['fogline_allocator', 'fogline_tasks', 'fogline_level_files'];

/** One object holds both, so that an actor serves as a viewer. */
const ACTOR = ['fogline_viewer', 'fogline_actor_options'];
/** Read from the game's own object, which has other keys too. */
const GAMES_OWN = 'fogline_blocker_options';

function constant({ name, value }) {
  // A float's shortest text, which is the number as the header writes it.
  const texts = Array.from({ length: 17 }, (_, digits) => Number(value.toPrecision(digits + 1)));
  const shortest = Number.isInteger(value * 1024)
    ? value
    : texts.find((text) => Math.fround(text) === value);
  return `export const ${name.replace('FOGLINE_', '')} = ${shortest ?? value};`;
}

function enumeration({ name, values }) {
  let prefix = values[0].name;
  while (!values.every((value) => value.name.startsWith(prefix))) {
    prefix = prefix.replace(/[^_]+_?$/, '');
  }
  const words = [];
  for (const value of values) {
    words[value.value] = `'${camel(value.name.slice(prefix.length).replace('ERROR_', ''))}'`;
  }
  return `export type ${nameOf(name)} = ${words.filter(Boolean).join(' | ')};
export const ${camel(name)}Words: readonly (${nameOf(name)} | undefined)[] = [${Array.from(words, (word) => word ?? 'undefined').join(', ')}];`;
}

function field(api, struct, { name, type, offset, size, unit, doc: text }) {
  const key = camel(name);
  if (type.name === 'char' && type.length) {
    // Text in place, which only ever comes out.
    return {
      key,
      declaration: `  ${key}: string;`,
      read: `${key}: heap.getText($at + ${offset}),`,
      write: '',
    };
  }
  const mapping = mappingOf(api, type, unit);
  const comment = text.replace(/\s+/g, ' ');
  const fallback = FIELD_DEFAULTS[struct.name]?.[name];
  const optional = isSized(struct) || fallback !== undefined;
  const doc =
    comment && `  /** ${comment.replace(/\b[a-z]+(_[a-z]+)+\b(?<!fogline_\w*)/g, camel)} */\n`;
  const element = isSized(struct) ? mapping.input : mapping.output;
  const shape = {
    declaration: `${doc}  ${key}${optional ? '?' : ''}: ${type.length ? `ArrayLike<${element}>` : element};`,
  };
  if (type.length) {
    const step = size / type.length;
    const at = `$at + ${offset} + ${step} * i`;
    const least = type.name.endsWith('_id') ? 0 : type.length;
    shape.read = `${key}: Array.from({ length: ${type.length} }, (_, i) => ${mapping.read(at)}),`;
    shape.write = `for (let i = 0, n = lengthOf(${key}, ${least}, ${type.length}, '${key}'); i < n; i++) ${mapping.write(at, `${key}[i]!`, key)}`;
  } else {
    shape.read = `${key}: ${mapping.read(`$at + ${offset}`)},`;
    shape.write = mapping.write(
      `$at + ${offset}`,
      fallback === undefined ? key : `${key} ?? ${fallback}`,
      key,
    );
  }
  return {
    ...shape,
    key,
    write: isSized(struct) ? `if (${key} !== undefined) ${shape.write}` : shape.write,
  };
}

const fieldsOf = (api, struct) =>
  struct.fields
    .slice(isSized(struct) ? 1 : 0)
    .filter(({ type }) => !NATIVE_ONLY.includes(type.name))
    .filter((each) => each.name !== 'reserved')
    .map((each) => field(api, struct, each));

/** The list of a struct's keys, and the check of a value against it. A struct that has no defaults
 * needs neither, since a misspelt field is then a missing one, and so a Vector3 serves as a point. */
function keyCheck(api, struct) {
  if (!isSized(struct) && !(struct.name in FIELD_DEFAULTS)) {
    return { list: '', check: '' };
  }
  const isActor = ACTOR.includes(struct.name);
  const keys = (isActor ? ACTOR : [struct.name])
    .map((name) => api.structs.find((each) => each.name === name))
    .flatMap((each) => fieldsOf(api, each).map(({ key }) => key));
  const list = `${camel(struct.name)}Keys`;
  const what = isActor ? 'an actor or viewer' : nameOf(struct.name);
  return {
    list: `export const ${list} = ${JSON.stringify(keys)} as const;\n`,
    check:
      struct.name === GAMES_OWN
        ? ''
        : `  checkKeys('${what}', $value as Record<string, unknown> & typeof $value, ${list});\n`,
  };
}

function record(api, struct) {
  const name = nameOf(struct.name);
  const fields = fieldsOf(api, struct);
  const { list, check } = keyCheck(api, struct);
  const init = isSized(struct) ? `  heap.exports.${struct.name}_init($at, ${struct.size});\n` : '';
  const { output } = mappingOf(api, { name: struct.name, depth: 0 });
  return `export interface ${name} {
${fields.map(({ declaration }) => declaration).join('\n')}
}
export function read${name}(scope: Scope, $at: number): ${output} {
  const heap = scope.heap;
  return {
${fields.map(({ read }) => `    ${read}`).join('\n')}
  };
}
${list}export function write${name}(scope: Scope, $at: number, $value: ${name}): number {
${check}  const heap = scope.heap;
  const { ${fields.map(({ key }) => key).join(', ')} } = $value;
${init}${fields.map(({ write }) => `  ${write}`).join('\n')}
  return $at;
}
export const ${camel(struct.name)}Codec: Codec<'${struct.name.replace('fogline_', '')}', ${name}, ${output}> = { name: '${struct.name.replace('fogline_', '')}', size: ${struct.size}, read: read${name}, write: write${name} };`;
}

function actorIdCodec(api) {
  const { size, read, write } = mappingOf(api, { name: 'fogline_actor_id', depth: 0 });
  return `export const actorIdCodec: Codec<'actor_id', ActorId, ActorId> = {
  name: 'actor_id',
  size: ${size},
  read: ({ heap }, at) => ${read('at')} as ActorId,
  write: ({ heap }, at, id) => { ${write('at', 'id')} return at; },
};`;
}

export const writeConstants = (api) => api.constants.map(constant).join('\n');

export function writeStructs(api) {
  const structs = api.structs.filter(({ name }) => !isScalar(name) && !NATIVE_ONLY.includes(name));
  return [
    `import type { Blocker } from '../blockers.js';
import type { Codec, Pointer, Scope } from '../core/heap.js';
import { checkKeys } from '../core/keys.js';
import { readSignature, writeSignature } from '../core/signature.js';
import { type ActorId, flag, lengthOf, lowerActor, mask, numberOf, raiseActor, real, whole, wide } from '../core/values.js';`,
    ...api.enums.map(enumeration),
    ...structs.map((struct) => record(api, struct)),
    actorIdCodec(api),
  ].join('\n\n');
}
