#!/usr/bin/env python3
"""Usage: generate.py OUTPUT.c

Writes the extension's raw layer from the description of the C API: the tables of extension/api.h,
and a call for each function of the core."""
import sys
from pathlib import Path
from typing import Dict, List, Tuple

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from description import Node, describe  # noqa: E402
from help_pages import page  # noqa: E402
from idiom import Api, Call, bare, pascal  # noqa: E402

# What one value and an array of them are to a script. These have the same bits in C and in Godot.
VARIANTS = {
    "bool": ("BOOL", "PACKED_BYTE_ARRAY"),
    "uint8_t": ("INT", "PACKED_BYTE_ARRAY"),
    "uint64_t": ("INT", "PACKED_INT64_ARRAY"),
    "float": ("FLOAT", "PACKED_FLOAT32_ARRAY"),
    "double": ("FLOAT", "ARRAY"),
    "text": ("STRING", "ARRAY"),
    "fogline_vec2": ("VECTOR2", "PACKED_VECTOR2_ARRAY"),
    "fogline_vec3": ("VECTOR3", "PACKED_VECTOR3_ARRAY"),
    "fogline_screen_point": ("VECTOR2", "PACKED_VECTOR2_ARRAY"),
    "fogline_cell": ("VECTOR2I", "ARRAY"),
    "fogline_cell_rect": ("RECT2I", "ARRAY"),
}
WRITTEN_BY_HAND = {("fogline_fog_map_info", "pixels"): "write_fog_pixels"}
LIST_GUESS = 64


def class_name(name: str) -> str:
    return name.title().replace("_", "")


def element(type_: Node) -> str:
    return str({"char": "text", "void": "uint8_t"}.get(type_["name"], type_["name"]))


def c_type(name: str) -> str:
    return "const char *" if name == "text" else name


class Types:
    """The tables of values.h, for the types that are asked for."""

    def __init__(self, api: Api) -> None:
        self.api, self.structs = api, api.structs
        self.enums = {each["name"] for each in api.all("enums")}
        self.tables: Dict[str, str] = {}

    def variants(self, name: str) -> Tuple[str, str]:
        if self.api.form(name) == "id":
            return VARIANTS["uint64_t"]
        return VARIANTS.get(name, ("DICTIONARY" if name in self.structs else "INT", "ARRAY"))

    def count(self, shape: List[str], scope: List[Node], prefix: str, pointers: bool) -> str:
        """The C expression for an array's length. A call's locals are never pointers."""
        def extent(path: str) -> str:
            if path.isdigit():
                return path
            first, _, rest = path.partition(".")
            if first == "own_cells":
                return f"call->{path}"
            depth = next(each for each in scope if each["name"] == first)["type"]["depth"]
            return f"(int64_t){prefix}{first}{rest and ('->' if depth and pointers else '.')}{rest}"
        return f"call_count(call, (int64_t[]){{{', '.join(map(extent, shape))}}}, {len(shape)})"

    def field(self, struct: Node, field: Node) -> Tuple[str, str]:
        """Returns the function that it needs, and its row."""
        owner, name = struct["name"], field["name"]
        row = f'.name = "{name}", .type = {self.use(element(field["type"]))}, '
        row += f".offset = offsetof({owner}, {name})"
        function = ""
        if (owner, name) in WRITTEN_BY_HAND:
            row += f", .write = {WRITTEN_BY_HAND[owner, name]}"
        elif field["role"] == "array":
            count = self.count(field["shape"], struct["fields"], "self->", True)
            function = (f"static size_t count_{owner}_{name}(script_call *call, const void *owner) "
                        f"{{\n    const {owner} *self = owner;\n    (void)self;\n"
                        f"    return {count};\n}}\n")
            row += f", .form = FIELD_ARRAY, .count = count_{owner}_{name}"
            if "length" in field:
                row += f", .count_offset = offsetof({owner}, {field['length']})"
        elif field["role"] == "in":
            row += ", .form = FIELD_POINTER"
        elif field["type"]["length"]:
            row += f", .form = FIELD_IN_PLACE, .length = {field['type']['length']}"
        return function, f"    {{{row}}},\n"

    def use(self, name: str) -> str:
        if name not in self.tables:
            single, many = self.variants(name)
            signed = int(name in self.enums or name.startswith("int"))
            text, more = "", ""
            if single == "DICTIONARY":
                struct = self.structs[name]
                fields = [self.field(struct, each) for each in self.api.fields(struct)]
                text = "".join(function for function, _ in fields)
                text += f"static field fields_{name}[] = {{\n"
                text += "".join(row for _, row in fields) + "    {0}};\n"
                more = f", .fields = fields_{name}"
                if struct["init"]:
                    text += (f"static void init_{name}(void *value) {{\n"
                             f"    {struct['init']}(value, sizeof({name}));\n}}\n")
                    more += f", .init = init_{name}"
            self.tables[name] = (
                f'{text}static const value_type type_{name} = {{.name = "{bare(name)}", '
                f".size = sizeof({c_type(name)}), .single = VARIANT({single}), "
                f".many = VARIANT({many}), .is_signed = {signed}{more}}};\n")
        return f"&type_{name}"


class Method:
    """One function. There is a `pass_` method for each role of a parameter, which writes the lines
    that it needs and returns the C argument."""

    def __init__(self, call: Call, types: Types) -> None:
        self.call, self.function, self.types = call, call.function, types
        self.all = call.parameters
        self.named = {each["name"]: each for each in self.all}
        self.owner, self.name = call.owner or "fogline", call.name
        self.receiver, self.inputs = call.receiver, call.inputs
        if self.receiver and self.owner in types.structs:  # a Dictionary has no methods of ours
            self.inputs = [self.receiver, *self.inputs]
            self.owner, self.name, self.receiver = "fogline", bare(self.function["name"]), None
        self.variants: Dict[str, str] = {}  # of each input and output
        self.results: Dict[str, str] = {}  # the expression that makes each output
        self.reads: List[str] = []
        self.checks: List[str] = []
        self.rooms: List[str] = []
        self.retries: List[str] = []
        self.passed = [getattr(self, f"pass_{each['role']}")(each, f"p_{each['name']}")
                       for each in self.all]

    def table(self, each: Node) -> str:
        return self.types.use(element(each["type"]))

    def variant(self, each: Node, many: bool = False) -> str:
        return self.types.variants(element(each["type"]))[many]

    def take(self, each: Node, variant: str) -> str:
        self.variants[each["name"]] = variant
        return f'call, call_argument(call, {self.inputs.index(each)}), "{each["name"]}"'

    def give(self, each: Node, variant: str, expression: str) -> None:
        self.variants[each["name"]] = variant
        self.results[each["name"]] = expression

    def declare(self, each: Node, local: str) -> None:
        self.reads.append(f"{c_type(element(each['type']))} {local} = {{0}};")

    def pass_value(self, each: Node, local: str) -> str:
        self.declare(each, local)
        source = self.take(each, self.variant(each))
        self.reads.append(f"read_value({source}, {self.table(each)}, &{local});")
        return local

    pass_text = pass_value

    def pass_in(self, each: Node, local: str) -> str:
        if each["optional"]:
            self.declare(each, local)
            # An empty Dictionary stands for NULL. Other types have no such value, and take null.
            source = self.take(each, "DICTIONARY" if self.variant(each) == "DICTIONARY" else "NIL")
            self.reads.append(f"const void *given_{local} = "
                              f"read_optional({source}, {self.table(each)}, &{local});")
        else:
            self.pass_value(each, local)
        if each["type"]["name"] == "fogline_layout":
            self.reads.append(f"call->own_cells = {local}.cells;")
            if not self.call.can_fail:  # such a call trusts its layout
                self.checks.append(f"call_check(call, fogline_layout_validate(&{local}));")
        return f"given_{local}" if each["optional"] else f"&{local}"

    def pass_object(self, each: Node, local: str) -> str:
        if each is self.receiver:
            self.reads += [f"handle *{local} = call->self;",
                           f"call->own_cells = {local}->own_cells;"]
        else:
            self.reads.append(f"handle *{local} = read_handle({self.take(each, 'OBJECT')}, "
                              f"&class_{each['type']['name']}, {int(each['optional'])});")
        return f"object_of({local})"

    def pass_new(self, each: Node, local: str) -> str:
        name = each["type"]["name"]
        kept = ", ".join(f"p_{other['name']}" for other in self.all if other["kept"]) or "NULL"
        self.reads.append(f"{name} *{local} = NULL;")
        self.give(each, "OBJECT",
                  f"write_object(call, &class_{name}, {local}, (handle *[MAX_KEPT]){{{kept}}})")
        return f"&{local}"

    def pass_out(self, each: Node, local: str) -> str:
        self.declare(each, local)
        self.give(each, self.variant(each), f"write_value(call, {self.table(each)}, &{local})")
        return f"&{local}"

    def pass_array(self, each: Node, local: str) -> str:
        count = self.types.count(each["shape"], self.all, "p_", False)
        if "filled" in each:
            return self.pass_scratch(each, local, count, each["filled"])
        if not each["type"]["const"]:
            self.rooms.append(f"output_array {local} = "
                              f"output_begin(call, {self.table(each)}, {count});")
            self.give(each, self.variant(each, True), f"output_end(call, &{local})")
            return f"{local}.elements"
        self.reads += [f"size_t count_{local};",
                       f"const void *{local} = read_array("
                       f"{self.take(each, self.variant(each, True))}, {self.table(each)}, "
                       f"&count_{local});"]
        check = f'expect_count(call, "{each["name"]}", count_{local}, {count});'
        self.checks.append(f"if ({local}) {check}" if each["optional"] else check)
        return local if each["optional"] else f'{local} ? {local} : (const void *)""'

    def pass_scratch(self, each: Node, local: str, room: str, count: str) -> str:
        self.rooms.append(
            f"void *{local} = call_scratch(call, {room}, sizeof({element(each['type'])}));")
        self.give(each, self.variant(each, True),
                  f"write_array(call, {self.table(each)}, {local}, p_{count})")
        return local

    def pass_list(self, each: Node, local: str) -> str:
        room = f"p_{each['length']}"
        self.retries += [f"{room} = p_{each['count']};",
                         f"{local} = call_scratch(call, {room}, sizeof({element(each['type'])}));"]
        return self.pass_scratch(each, local, room, each["count"])

    def pass_length(self, each: Node, local: str) -> str:
        if "source" in each:
            self.checks.insert(0, f"const size_t {local} = count_p_{each['source']};")
        elif "capacity" in each:
            self.reads += [f"{self.owner}_info info;",
                           f"{self.owner}_get_info(call->self->object, &info, sizeof info);",
                           f"size_t {local} = info.{each['capacity']};"]
        else:
            self.reads.append(f"size_t {local} = {LIST_GUESS};")
        return local

    def pass_null(self, each: Node, local: str) -> str:
        return "0"

    def pass_count(self, each: Node, local: str) -> str:
        self.declare(each, local)
        return f"&{local}"

    def pass_size(self, each: Node, local: str) -> str:
        return f"sizeof({element(self.named[each['of'][0]]['type'])})"

    pass_stride = pass_size

    def invocation(self) -> List[str]:
        invoke = f"{self.function['name']}({', '.join(self.passed)})"
        result = self.function["result"]
        if self.call.can_fail:
            retry = ["if (status == FOGLINE_ERROR_BUFFER_SIZE) {", *self.retries,
                     f"if (call->status == FOGLINE_OK) status = {invoke};", "}"]
            return [f"fogline_status status = {invoke};", *(retry if self.retries else []),
                    "if (!call_check(call, status)) goto failed;"]
        if result["c"] == "void":
            return [f"{invoke};"]
        value = {"name": "result", "type": result}
        self.give(value, self.variant(value), f"write_value(call, {self.table(value)}, &p_result)")
        return [f"{c_type(element(result))} p_result = {invoke};"]

    def definition(self) -> str:
        lines = self.reads + self.checks + self.rooms
        lines += ["if (call->status != FOGLINE_OK) goto failed;", *self.invocation()]
        made = {each["name"]: self.results[each["name"]] for each in self.call.outputs}
        if len(made) == 1:
            lines += [f"call->result = {value};" for value in made.values()]
        elif made:
            lines.append("call->result = variant_empty(VARIANT(DICTIONARY));")
            lines += [f'write_entry(&call->result, "{name}", {made[name]});' for name in made]
        lines += ["return;", "failed:;"]
        lines += [f"{value};" for value in made.values() if value.startswith("output_end")]
        body = "".join(f"    {line}\n" for line in lines)
        return f"static void call_{self.function['name']}(script_call *call) {{\n{body}}}\n"

    def parameter(self, each: Node) -> str:
        variant = self.variants[each["name"]]
        of_class = class_name(each["type"]["name"]) if variant == "OBJECT" else ""
        return f'{{"{each["name"]}", VARIANT({variant}), "{of_class}"}}'

    def row(self) -> str:
        outputs = self.call.outputs
        if len(outputs) == 1:
            result = self.parameter(outputs[0])
        else:
            variant = "DICTIONARY" if outputs else "INT" if self.call.can_fail else "NIL"
            result = f'{{"", VARIANT({variant}), ""}}'
        optional = sum(each.get("has_default", False) for each in self.inputs)
        return (f'    {{"{self.name}", "{class_name(self.owner)}.{self.name}", '
                f"&class_{self.owner}, call_{self.function['name']}, {int(not self.receiver)}, "
                f"{int(self.call.can_fail and not outputs)}, {result}, {len(self.inputs)}, "
                f"{optional}, {{{', '.join(map(self.parameter, self.inputs)) or '{0}'}}}}},\n")


def help_pages(api: Api, methods: List[Method]) -> str:
    rows = []
    general = {"name": "fogline", "doc": "Fogline's constants, and its calls that need no object."}
    for each in [general, *api.all("objects")]:
        header = [header for header in api.all("headers") if header["name"] == each.get("header")]
        own = [(method.name, method.call) for method in methods if method.owner == each["name"]]
        text = page(api, class_name(each["name"]), each if each["doc"] else header[0], own)
        # As numbers, because C limits the length of a string.
        rows.append(f"    (const unsigned char[]){{{', '.join(map(str, text))}, 0}},\n")
    return f"const unsigned char *const api_help[] = {{\n{''.join(rows)}    NULL}};\n"


def generate(api: Api) -> str:
    types = Types(api)
    methods = [Method(each, types) for each in api.calls()]
    calls = [each.definition() for each in methods]
    classes = ['static const script_class class_fogline = {"Fogline", NULL};\n'] + [
        f"static void destroy_{each['name']}(void *object) {{\n    {each['destroy']}(object);\n}}\n"
        f"static const script_class class_{each['name']} = "
        f'{{"{class_name(each["name"])}", destroy_{each["name"]}}};\n'
        for each in api.all("objects")]
    constants = [("", each) for each in api.all("constants") if isinstance(each["value"], int)]
    constants += [(pascal(enum["name"]), each)
                  for enum in api.all("enums") for each in enum["values"]]
    return "".join([
        '/* Made by generate.py. */\n#include "api.h"\n#include "fogline/fogline.h"\n',
        '#include "watch.h"\n\n',
        *classes, *types.tables.values(), *calls, help_pages(api, methods),
        "const script_class *const api_classes[] = {&class_fogline, &watch_class, ",
        *(f"&class_{each['name']}, " for each in api.all("objects")), "NULL};\n",
        "const method api_methods[] = {\n", *(each.row() for each in methods), "    {0}};\n",
        "const constant api_constants[] = {\n",
        *(f'    {{"{bare(each["name"])}", "{enum}", {each["name"]}}},\n'
          for enum, each in constants), "    {0}};\n",
        "field *const api_structs[] = {",
        *(f"fields_{name}, " for name in types.tables if types.variants(name)[0] == "DICTIONARY"),
        "NULL};\n"])


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(generate(Api(describe())))
