// How each C type looks in TypeScript, and how it crosses into WebAssembly and back.

export const camel = (name) =>
  name
    .replace(/^fogline_/i, '')
    .toLowerCase()
    .replace(/_(.)/g, (_, c) => c.toUpperCase());
export const pascal = (name) => camel(name).replace(/^./, (c) => c.toUpperCase());

/** Names that would hide one of the platform's own, or one that the package writes by hand. */
const RENAMED = {
  fogline_event: 'AwarenessEvent',
  fogline_report: 'AwarenessReport',
  fogline_light: 'LightStruct',
  fogline_question: 'QuestionStruct',
};
export const nameOf = (name) => RENAMED[name] ?? pascal(name);

/** `input` and `output` are TypeScript types. `lower` turns an expression of the first into the
 * number that WebAssembly takes, and `raise` turns such a number into the second. */
function scalar(cell, size, input, lower, raise = (raw) => raw, output = input) {
  return {
    size,
    input,
    output,
    lower,
    raise,
    read: (at) => raise(`heap.get${cell}(${at})`),
    write: (at, value, name) => `heap.set${cell}(${at}, ${lower(value, name)});`,
  };
}

const whole = (cell, size, low, high) =>
  scalar(cell, size, 'number', (value, name) => `whole(${value}, ${low}, ${high}, '${name}')`);
const real = (cell, size) =>
  scalar(cell, size, 'number', (value, name) => `real(${value}, '${name}')`);
const unsigned = (lower) => scalar('Uint32', 4, 'number', lower, (raw) => `${raw} >>> 0`);
const COUNT = unsigned((value, name) => `whole(${value}, 0, ${2 ** 32 - 1}, '${name}')`);
const MASK = unsigned((value, name) => `mask(${value}, '${name}')`);

const SCALARS = {
  float: real('Float32', 4),
  double: real('Float64', 8),
  uint8_t: whole('Uint8', 1, 0, 255),
  int32_t: whole('Int32', 4, -(2 ** 31), 2 ** 31 - 1),
  uint32_t: COUNT,
  size_t: COUNT,
  uint64_t: scalar(
    'Uint64',
    8,
    'bigint',
    (value, name) => `wide(${value}, '${name}')`,
    (raw) => `BigInt.asUintN(64, ${raw})`,
  ),
  bool: scalar(
    'Uint8',
    1,
    'boolean',
    (value, name) => `flag(${value}, '${name}')`,
    (raw) => `${raw} !== 0`,
  ),
  // The C ABI passes a struct of one field as that field.
  fogline_actor_id: scalar(
    'Uint64',
    8,
    'ActorId | null',
    (value) => `lowerActor(${value})`,
    (raw) => `raiseActor(${raw})`,
  ),
  fogline_light_id: scalar('Uint64', 8, 'bigint', (value) => value),
  fogline_blocker_id: scalar(
    'Uint64',
    8,
    'Blocker | null',
    (value) => `scope.idOf(${value})`,
    (raw) => `scope.blockerOf(${raw})`,
  ),
  // A plain list, which may stop short.
  fogline_signature: {
    input: 'readonly number[]',
    output: 'readonly number[]',
    read: (at) => `readSignature(heap, ${at})`,
    write: (at, value) => `writeSignature(heap, ${at}, ${value});`,
  },
};

export const isScalar = (name) => name in SCALARS;
export const isSized = (struct) => struct.init !== null;

/** A block of cells may leave out its first cell. */
export const FIELD_DEFAULTS = { fogline_cell_rect: { column: 0, row: 0 } };

function pointer({ name, depth }) {
  if (name === 'char' && depth === 1) {
    return scalar(
      'Uint32',
      4,
      'string',
      (value) => `heap.putText(${value})`,
      (raw) => `heap.getText(${raw})`,
    );
  }
  const type = `Pointer<'${name.replace(/^fogline_/, '')}'>`;
  return scalar(
    'Uint32',
    4,
    type,
    (value) => value,
    (raw) => `${raw} as ${type}`,
  );
}

function enumeration(name) {
  const words = `${camel(name)}Words`;
  return scalar(
    'Uint32',
    4,
    nameOf(name),
    (value, label) => `numberOf(${words}, ${value}, '${label}')`,
    (raw) => `${words}[${raw}] as ${nameOf(name)}`,
  );
}

function record(struct) {
  const name = nameOf(struct.name);
  return {
    size: struct.size,
    struct,
    input: name,
    output: isSized(struct) || struct.name in FIELD_DEFAULTS ? `Required<${name}>` : name,
    read: (at) => `read${name}(scope, ${at})`,
    write: (at, value) => `write${name}(scope, ${at}, ${value});`,
  };
}

/** Returns undefined for an opaque type. */
export function mappingOf(api, type, unit) {
  if (type.depth > 0) {
    return pointer(type);
  }
  if (unit === 'mask') {
    return MASK;
  }
  if (api.enums.some(({ name }) => name === type.name)) {
    return enumeration(type.name);
  }
  const struct = api.structs.find(({ name }) => name === type.name);
  return SCALARS[type.name] ?? (struct && record(struct));
}
