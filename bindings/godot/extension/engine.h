/* The few calls of Godot's C interface that the extension uses, and Variants on top of them. */
#ifndef FOGLINE_GODOT_ENGINE_H
#define FOGLINE_GODOT_ENGINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <gdextension_interface.h>

/* A Variant of a single-precision build. All zeros is null. */
typedef struct variant {
    uint64_t words[3];
} variant;

/* A String or a StringName. */
typedef struct engine_string {
    void *data;
} engine_string;

typedef GDExtensionVariantType variant_type;
#define VARIANT(name) GDEXTENSION_VARIANT_TYPE_##name

/* All are in Godot 4.4. */
#define ENGINE_CALLS(X)                                                                            \
    X(ClassdbConstructObject2, classdb_construct_object2)                                          \
    X(ClassdbGetMethodBind, classdb_get_method_bind)                                               \
    X(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)                           \
    X(ClassdbRegisterExtensionClassIntegerConstant,                                                \
      classdb_register_extension_class_integer_constant)                                           \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                         \
    X(ArrayOperatorIndex, array_operator_index)                                                    \
    X(DictionaryOperatorIndex, dictionary_operator_index)                                          \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                            \
    X(ObjectGetInstanceBinding, object_get_instance_binding)                                       \
    X(ObjectGetInstanceFromId, object_get_instance_from_id)                                        \
    X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                                         \
    X(ObjectSetInstance, object_set_instance)                                                      \
    X(ObjectSetInstanceBinding, object_set_instance_binding)                                       \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                   \
    X(PackedFloat32ArrayOperatorIndexConst, packed_float32_array_operator_index_const)             \
    X(PackedInt64ArrayOperatorIndexConst, packed_int64_array_operator_index_const)                 \
    X(PackedVector2ArrayOperatorIndexConst, packed_vector2_array_operator_index_const)             \
    X(PackedVector3ArrayOperatorIndexConst, packed_vector3_array_operator_index_const)             \
    X(PrintError, print_error)                                                                     \
    X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                                 \
    X(StringNewWithUtf8Chars, string_new_with_utf8_chars)                                          \
    X(StringToUtf8Chars, string_to_utf8_chars)                                                     \
    X(VariantCall, variant_call)                                                                   \
    X(VariantCanConvertStrict, variant_can_convert_strict)                                         \
    X(VariantConstruct, variant_construct)                                                         \
    X(VariantDestroy, variant_destroy)                                                             \
    X(VariantGetIndexed, variant_get_indexed)                                                      \
    X(VariantGetKeyed, variant_get_keyed)                                                          \
    X(VariantGetObjectInstanceId, variant_get_object_instance_id)                                  \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                         \
    X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                               \
    X(VariantGetType, variant_get_type)                                                            \
    X(VariantGetTypeName, variant_get_type_name)                                                   \
    X(VariantIterInit, variant_iter_init)                                                          \
    X(VariantIterNext, variant_iter_next)                                                          \
    X(VariantStringify, variant_stringify)

typedef struct engine_interface {
#define DECLARE(type, name) GDExtensionInterface##type name;
    ENGINE_CALLS(DECLARE)
#undef DECLARE
    GDExtensionInterfaceGetProcAddress find;
    GDExtensionClassLibraryPtr library;
} engine_interface;

extern engine_interface engine;

/* False if this Godot lacks one of the calls. */
bool engine_connect(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);
void engine_start(void);
void engine_stop(void);

/* `type` is STRING or STRING_NAME. */
engine_string string_new(variant_type type, const char *text);
void string_free(variant_type type, engine_string *string);

/* These make a Variant that the caller owns. */
variant variant_empty(variant_type type);
variant variant_from(variant_type type, const void *contents);
variant variant_from_text(variant_type type, const char *text);
/* An Array or a packed array. If memory is short, it is empty. */
variant variant_array(variant_type type, size_t count);

/* The bool, int64_t, double, vector, String or container inside it. */
void *variant_contents(const variant *value);
/* Of an Array, a packed array or a Dictionary. */
size_t variant_size(const variant *container);
/* Of a packed array that is not empty. Write only to one that is not shared. */
void *variant_elements(const variant *packed);
/* Sends a new object the notification that it waits for. */
void variant_finish_object(variant *object);

#endif
