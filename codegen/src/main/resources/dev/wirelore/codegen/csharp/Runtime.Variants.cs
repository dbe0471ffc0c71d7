namespace Generated.Runtime;

using global::System;

internal delegate T Layout<out T>(ref WireReader reader, in Context context);

/// <summary>Of several layouts for one id, takes the one that gets furthest without an error, with the most plausible values.</summary>
internal ref struct Variants<T>
    where T : class
{
    private readonly ReadOnlySpan<byte> body;
    private T? best;
    private long bestScore;
    private WireException? misfit;

    public Variants(ReadOnlySpan<byte> body) => this.body = body;

    /// <summary>Null if none was tried.</summary>
    public readonly T? Best => best ?? (misfit == null ? null : throw misfit);

    public void Try(Layout<T> layout, scoped in Context context)
    {
        var reader = new WireReader(body);
        try
        {
            T message = layout(ref reader, context);
            long score = (reader.Position() * 2L + (reader.Ended() ? 1 : 2) << 32) - reader.Oddities();
            if (score > bestScore)
            {
                (best, bestScore) = (message, score);
            }
        }
        catch (WireException e)
        {
            misfit = e;
        }
    }
}

/// <summary>Finds the end of a body whose frame has no length. The first layout that fits gives it.</summary>
internal ref struct Measure
{
    private readonly WireReader start;
    private int? length;
    private WireException? misfit;

    public Measure(WireReader start) => this.start = start;

    public readonly int Length(int id) =>
        length ?? throw misfit ?? new WireException($"message {id} has no layout, so nothing says where it ends");

    public void Try(Layout<IMessage> layout, scoped in Context context)
    {
        WireReader reader = start;
        try
        {
            if (length == null)
            {
                layout(ref reader, context);
                length = reader.Measured();
            }
        }
        catch (WireException e) when (!e.Incomplete)
        {
            misfit = e;
        }
    }
}
