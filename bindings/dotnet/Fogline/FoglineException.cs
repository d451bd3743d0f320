using System;

namespace Fogline;

/// <summary>A call that Fogline refused. Nothing has changed.</summary>
public sealed class FoglineException : Exception
{
    private FoglineException(Status status, string call)
        : base($"{call}: {Cause(status)}") => Status = status;

    public Status Status { get; }

    internal static void ThrowIf(Status status, string call)
    {
        if (status != Status.Ok)
        {
            throw new FoglineException(status, call);
        }
    }

    private static string? Cause(Status status) =>
        status == Status.StructSize
            ? "a struct came from `default` or a new array: make it with `new`"
            : Library.StatusName(status);
}
