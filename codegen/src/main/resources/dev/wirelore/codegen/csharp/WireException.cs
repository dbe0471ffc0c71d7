namespace Generated;

/// <summary>Bytes that do not fit their layout, or a value that does not fit its field.</summary>
/// <param name="message">What does not fit.</param>
public sealed class WireException(string message) : global::System.Exception(message)
{
    /// <summary>Whether the rest of a stream may still bring what was missing.</summary>
    internal bool Incomplete { get; init; }
}
