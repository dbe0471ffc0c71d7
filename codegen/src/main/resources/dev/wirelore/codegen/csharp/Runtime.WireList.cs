namespace Generated.Runtime;

using global::System;
using global::System.Collections;
using global::System.Collections.Generic;
using global::System.Linq;
using global::System.Runtime.CompilerServices;

/// <summary>An immutable list that compares by its entries, as a record's fields should. Write one as <c>[1, 2]</c> or <c>[.. others]</c>.</summary>
[CollectionBuilder(typeof(WireList), nameof(WireList.Create))]
public readonly struct WireList<T> : IReadOnlyList<T>, IEquatable<WireList<T>>
{
    private readonly T[]? entries;

    internal WireList(T[] entries) => this.entries = entries;

    private T[] Entries => entries ?? [];

    /// <summary>The entries, without a copy.</summary>
    public ReadOnlySpan<T> Span => entries;

    /// <inheritdoc/>
    public int Count => Span.Length;

    /// <inheritdoc/>
    public T this[int index] => Span[index];

    /// <summary>Goes through the entries without allocating.</summary>
    public ArraySegment<T>.Enumerator GetEnumerator() => new ArraySegment<T>(Entries).GetEnumerator();

    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    /// <inheritdoc/>
    public bool Equals(WireList<T> other) => Entries.SequenceEqual(other.Entries);

    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is WireList<T> other && Equals(other);

    /// <inheritdoc/>
    public override int GetHashCode() => Entries.Aggregate(0, HashCode.Combine);

    /// <inheritdoc/>
    public override string ToString() => $"[{string.Join(", ", Entries)}]";

    /// <summary>Whether the entries are equal.</summary>
    public static bool operator ==(WireList<T> left, WireList<T> right) => left.Equals(right);

    /// <summary>Whether the entries differ.</summary>
    public static bool operator !=(WireList<T> left, WireList<T> right) => !left.Equals(right);
}

/// <summary>Makes lists.</summary>
public static class WireList
{
    /// <summary>A copy of these entries.</summary>
    public static WireList<T> Create<T>(ReadOnlySpan<T> entries) => new(entries.ToArray());
}

/// <summary>A list while it is read. One of the expected size is handed over without a copy.</summary>
internal struct ListBuilder<T>(int capacity)
{
    private T[] entries = capacity == 0 ? [] : new T[capacity];

    public int Count { readonly get; private set; }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Add(T entry)
    {
        if (Count == entries.Length)
        {
            entries = Grown(entries);
        }
        entries[Count++] = entry;
    }

    private static T[] Grown(T[] full)
    {
        Wire.Require(full.Length < Wire.MostEntries, "over the limit of 250000 array entries in one packet");
        Array.Resize(ref full, Math.Min(Wire.MostEntries, full.Length * 2 + 1));
        return full;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly WireList<T> Build() => new(Count == entries.Length ? entries : entries[..Count]);
}
