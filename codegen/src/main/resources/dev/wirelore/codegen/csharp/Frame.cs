namespace Generated;

using global::System;

/// <summary>One frame. Its body points into the bytes that it was cut from, unless it was compressed.</summary>
public ref struct Frame
{
    internal Context context;
    internal Context next;

    /// <summary>The id of its message.</summary>
    public int Id { readonly get; private set; }

    /// <summary>The message, without header and footer.</summary>
    public ReadOnlySpan<byte> Body { readonly get; private set; }

    /// <summary>How many bytes it takes on the wire.</summary>
    public int Length { readonly get; private set; }

    /// <summary>The variables that it was read under, and its header.</summary>
    public readonly Context Context => context;

    /// <summary>The variables for the next frame, before its message has set any.</summary>
    public readonly Context Next => next;

    internal void SetId(long id) =>
        Id = id is >= 0 and <= int.MaxValue ? (int)id : throw new WireException($"the id {id} does not fit 31 bits");

    internal void SetBody(ReadOnlySpan<byte> body) => Body = body;

    internal void EndAt(int length) =>
        Length = length > 0 ? length : throw new WireException("the frame takes no bytes");
}
