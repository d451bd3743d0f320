// Writes a typed function for each C function. Structs go in as objects, out-parameters come back
// as the result, and a failing status is thrown.
import { camel, isSized, mappingOf, nameOf } from './types.js';

/** Returns the argument, with the declaration of an input or the reading of an output. */
function parameter(api, each) {
  const key = camel(each.name);
  const { type } = each;
  const isOutput = ['out', 'new', 'count'].includes(each.role);
  const pointee =
    (isOutput || each.role === 'in') && mappingOf(api, { ...type, depth: type.depth - 1 });
  if (isOutput) {
    const room = `const ${key} = heap.scratch(${pointee.size});`;
    return {
      key,
      argument: key,
      room,
      size: pointee.size,
      output: pointee.output,
      read: pointee.read(key),
    };
  }
  const mapping = pointee || mappingOf(api, type, each.unit);
  if (!mapping.struct) {
    return { key, argument: mapping.lower(key, key), input: mapping.input };
  }
  // A struct by value is a pointer to a copy.
  const copy = `write${nameOf(mapping.struct.name)}(scope, heap.scratch(${mapping.size}), ${key})`;
  return pointee && (each.optional || isSized(mapping.struct))
    ? { key, argument: `${key} === undefined ? 0 : ${copy}`, input: `${mapping.input} | undefined` }
    : { key, argument: copy, input: mapping.input };
}

function parameters(api, call) {
  const all = call.parameters.map((each) => parameter(api, each));
  const sizeOf = (name) => all.find(({ key }) => key === camel(name)).size;
  return call.parameters.map(({ role, of }, index) =>
    role === 'size' ? { argument: sizeOf(of[0]) } : all[index],
  );
}

function wrapper(api, call) {
  const list = parameters(api, call);
  const returned = call.result.name === 'void' ? undefined : mappingOf(api, call.result);
  if (returned?.struct) {
    const room = `const result = heap.scratch(${returned.size});`;
    list.unshift({
      key: 'result',
      argument: 'result',
      room,
      output: returned.output,
      read: returned.read('result'),
    });
  }
  const outputs = list.filter(({ read }) => read);
  const invoke = `heap.exports.${call.name}(${list.map(({ argument }) => argument).join(', ')})`;
  const body = outputs.map(({ room }) => room);
  let type = 'void';
  if (call.result.name === 'fogline_status') {
    body.push(`heap.check(${invoke}, '${call.name}');`);
  } else if (returned && !returned.struct) {
    body.push(`return ${returned.raise(invoke)};`);
    type = returned.output;
  } else {
    body.push(`${invoke};`);
  }
  if (outputs.length === 1) {
    body.push(`return ${outputs[0].read};`);
    type = outputs[0].output;
  } else if (outputs.length > 1) {
    body.push(`return { ${outputs.map(({ key, read }) => `${key}: ${read}`).join(', ')} };`);
    type = `{ ${outputs.map(({ key, output }) => `${key}: ${output}`).join('; ')} }`;
  }
  const inputs = list.filter(({ input }) => input).map(({ key, input }) => `, ${key}: ${input}`);
  const lines = body.some((line) => /heap\.(scratch|putText)/.test(line))
    ? [
        'const mark = heap.mark();',
        'try {',
        ...body.map((line) => `  ${line}`),
        '} finally {',
        '  heap.release(mark);',
        '}',
      ]
    : body;
  return `export function ${camel(call.name)}(scope: Scope${inputs.join('')}): ${type} {
  const heap = scope.heap;
${lines.map((line) => `  ${line}`).join('\n')}
}`;
}

function signature(api, call) {
  const raw = (type) =>
    type.depth === 0 && /^uint64_t$|_id$/.test(type.name) ? 'bigint' : 'number';
  const hidden =
    call.result.depth === 0 && mappingOf(api, call.result)?.struct ? ['result: number'] : [];
  const list = [...hidden, ...call.parameters.map(({ name, type }) => `${name}: ${raw(type)}`)];
  return `  ${call.name}(${list.join(', ')}): ${call.result.name === 'void' || hidden.length ? 'void' : raw(call.result)};`;
}

export function writeCalls(api, structs) {
  const text = api.functions
    .filter(({ name }) => !name.endsWith('_init'))
    .map((call) => wrapper(api, call))
    .join('\n\n');
  const imports = [...structs.matchAll(/^export (\w+) (\w+)/gm)]
    .filter(([, , name]) => new RegExp(`\\b${name}\\b`).test(text))
    .map(([, kind, name]) => (kind === 'type' || kind === 'interface' ? `type ${name}` : name));
  return `import type { Blocker } from '../blockers.js';
import type { Pointer, Scope } from '../core/heap.js';
import { type ActorId, flag, lowerActor, mask, numberOf, raiseActor, real, whole, wide } from '../core/values.js';
import { ${imports.join(', ')} } from './structs.js';

export interface Exports {
${api.functions.map((call) => signature(api, call)).join('\n')}
}

${text}`;
}
