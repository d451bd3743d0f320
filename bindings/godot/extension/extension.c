/* The entry point. It tells Godot of the generated classes, and passes calls on to them. */
#include "api.h"
#include "watch.h"

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

EXPORT GDExtensionBool fogline_godot_init(GDExtensionInterfaceGetProcAddress find,
                                          GDExtensionClassLibraryPtr library,
                                          GDExtensionInitialization *initialization);

static _Thread_local fogline_status last_status;

static void get_last_status(script_call *call) {
    const int64_t status = last_status;
    call->result = variant_from(VARIANT(INT), &status);
}

static void dispatch(void *data, GDExtensionClassInstancePtr instance,
                     const GDExtensionConstVariantPtr *arguments, GDExtensionInt count,
                     GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const method *method = data;
    const size_t given = (size_t)count;
    const size_t required = method->parameter_count - method->optional_count;
    if (given < required || given > method->parameter_count) {
        error->error = given < required ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                        : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS;
        error->expected = (int32_t)(given < required ? required : method->parameter_count);
        return;
    }
    script_call call = {.name = method->full_name,
                        .self = method->is_static ? NULL : instance,
                        .arguments = (const variant *const *)arguments,
                        .argument_count = given};
    if (call.self && call.self->destroyed) {
        call_fail(&call, FOGLINE_ERROR_STATE, "the object has been destroyed");
    } else {
        method->run(&call);
    }
    call_finish(&call);
    last_status = call.status;
    if (method->returns_status) {
        get_last_status(&call);
    } else if (call.status != FOGLINE_OK) {
        engine.variant_destroy(&call.result);
        call.result = variant_empty(method->result.type);
    }
    *(variant *)result = call.result;
}

/* ---- Registration -------------------------------------------------------------------------- */

/* The StringNames of one registration, which Godot copies. */
typedef struct names {
    engine_string all[2 * MAX_PARAMETERS + 4];
    size_t count;
} names;

static engine_string *add_name(names *names, const char *text) {
    names->all[names->count] = string_new(VARIANT(STRING_NAME), text);
    return &names->all[names->count++];
}

static void free_names(names *names) {
    while (names->count > 0) {
        string_free(VARIANT(STRING_NAME), &names->all[--names->count]);
    }
}

static GDExtensionPropertyInfo describe(names *names, const parameter *parameter) {
    static engine_string no_hint;
    const uint32_t default_usage = 6;
    const uint32_t nil_is_variant = 1U << 17;
    return (GDExtensionPropertyInfo){.type = parameter->type,
                                     .name = add_name(names, parameter->name),
                                     .class_name = add_name(names, parameter->class_name),
                                     .hint_string = &no_hint,
                                     .usage = default_usage | nil_is_variant};
}

static void register_method(const script_class *owner, const method *method) {
    names names = {0};
    GDExtensionPropertyInfo result = describe(&names, &method->result);
    GDExtensionPropertyInfo parameters[MAX_PARAMETERS];
    GDExtensionClassMethodArgumentMetadata metadata[MAX_PARAMETERS] = {0};
    variant defaults[MAX_PARAMETERS];
    GDExtensionVariantPtr default_pointers[MAX_PARAMETERS];
    for (size_t i = 0; i < method->parameter_count; i++) {
        parameters[i] = describe(&names, &method->parameters[i]);
        defaults[i] = variant_empty(parameters[i].type);
        default_pointers[i] = &defaults[i];
    }
    /* Godot passes a vararg method nothing but Variants, so one way of calling serves. It still
     * checks the declared types when it compiles a script. */
    const GDExtensionClassMethodInfo info = {
        .name = add_name(&names, method->name),
        .method_userdata = (void *)method,
        .call_func = dispatch,
        .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG |
                        (method->is_static ? GDEXTENSION_METHOD_FLAG_STATIC : 0),
        .has_return_value = method->result.type != VARIANT(NIL),
        .return_value_info = &result,
        .argument_count = (uint32_t)method->parameter_count,
        .arguments_info = parameters,
        .arguments_metadata = metadata,
        .default_argument_count = (uint32_t)method->optional_count,
        .default_arguments = default_pointers + method->parameter_count - method->optional_count};
    engine.classdb_register_extension_class_method(engine.library, add_name(&names, owner->name),
                                                   &info);
    for (size_t i = 0; i < method->parameter_count; i++) {
        engine.variant_destroy(&defaults[i]);
    }
    free_names(&names);
}

static void register_methods(const method *methods) {
    for (const method *method = methods; method->name; method++) {
        register_method(method->owner, method);
    }
}

static void register_class(const script_class *type) {
    /* The two methods that the C API has no function for. */
    static const method get_status = {.name = "last_status",
                                      .full_name = "last_status",
                                      .run = get_last_status,
                                      .is_static = true,
                                      .result = {"", VARIANT(INT), ""}};
    static const method destroy = {.name = "destroy",
                                   .full_name = "destroy",
                                   .run = destroy_self,
                                   .result = {"", VARIANT(NIL), ""}};
    names names = {0};
    const GDExtensionClassCreationInfo4 info = {
        .is_abstract = true, .is_exposed = true, .free_instance_func = free_instance};
    engine.classdb_register_extension_class4(engine.library, add_name(&names, type->name),
                                             add_name(&names, "RefCounted"), &info);
    free_names(&names);
    register_method(type, type->destroy ? &destroy : &get_status);
}

static void register_constant(const constant *constant) {
    names names = {0};
    engine.classdb_register_extension_class_integer_constant(
        engine.library, add_name(&names, api_classes[0]->name),
        add_name(&names, constant->enum_name), add_name(&names, constant->name), constant->value,
        false);
    free_names(&names);
}

static void register_help(void) {
    /* An exported game lacks this call. */
    void (*load)(const char *) =
        (void (*)(const char *))(void (*)(void))engine.find("editor_help_load_xml_from_utf8_chars");
    for (const unsigned char *const *page = api_help; load && *page; page++) {
        load((const char *)*page);
    }
}

static void start(void *data, GDExtensionInitializationLevel level) {
    (void)data;
    if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        register_help();
    }
    if (level != GDEXTENSION_INITIALIZATION_SCENE) {
        return;
    }
    engine_start();
    for (field *const *fields = api_structs; *fields; fields++) {
        for (field *field = *fields; field->name; field++) {
            field->key = variant_from_text(VARIANT(STRING_NAME), field->name);
        }
    }
    for (const script_class *const *type = api_classes; *type; type++) {
        register_class(*type);
    }
    for (const constant *constant = api_constants; constant->name; constant++) {
        register_constant(constant);
    }
    register_methods(api_methods);
    register_methods(watch_methods);
}

static void stop(void *data, GDExtensionInitializationLevel level) {
    (void)data;
    if (level != GDEXTENSION_INITIALIZATION_SCENE) {
        return;
    }
    for (const script_class *const *type = api_classes; *type; type++) {
        names names = {0};
        engine.classdb_unregister_extension_class(engine.library, add_name(&names, (*type)->name));
        free_names(&names);
    }
    for (field *const *fields = api_structs; *fields; fields++) {
        for (field *field = *fields; field->name; field++) {
            engine.variant_destroy(&field->key);
        }
    }
    engine_stop();
}

GDExtensionBool fogline_godot_init(GDExtensionInterfaceGetProcAddress find,
                                   GDExtensionClassLibraryPtr library,
                                   GDExtensionInitialization *initialization) {
    *initialization = (GDExtensionInitialization){.minimum_initialization_level =
                                                      GDEXTENSION_INITIALIZATION_SCENE,
                                                  .initialize = start,
                                                  .deinitialize = stop};
    return engine_connect(find, library);
}
