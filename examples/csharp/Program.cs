// Joins a chat server on this machine, says one line, and prints the answers.
//
//   ./wirelore gen csharp examples/csharp/chat.wire --namespace Chat --out examples/csharp
//   dotnet run --project examples/csharp -- 7400 Zoe "hello there"

using System.Buffers;
using System.Net;
using System.Net.Sockets;
using Chat;

if (args is not [string portText, string name, string line] || !ushort.TryParse(portText, out ushort port))
{
    Console.Error.WriteLine("usage: ChatClient PORT NAME LINE");
    return 2;
}

using var timeout = new CancellationTokenSource(TimeSpan.FromSeconds(30));
using var socket = new TcpClient();
await socket.ConnectAsync(IPAddress.Loopback, port, timeout.Token);
NetworkStream stream = socket.GetStream();
var connection = new ClientConnection();
var unread = new byte[ushort.MaxValue];
int filled = 0;

await SendAsync(new Join { Name = name });
while (true)
{
    switch (await ReceiveAsync())
    {
        case Welcome welcome:
            Console.WriteLine($"joined as player {welcome.Player}, with {string.Join(" and ", welcome.Present)}");
            await SendAsync(new Say { Text = line });
            break;
        case Said said:
            Console.WriteLine($"{said.Player} says: {said.Text}");
            return 0;
    }
}

async Task SendAsync(IClientMessage message)
{
    var output = new ArrayBufferWriter<byte>();
    connection.Write(message, output);
    // A protocol with a cipher encrypts here.
    await stream.WriteAsync(output.WrittenMemory, timeout.Token);
}

async Task<IServerMessage> ReceiveAsync()
{
    IServerMessage? message;
    int length;
    while (!connection.TryRead(unread.AsSpan(0, filled), out message, out length))
    {
        // A protocol with a cipher decrypts what this adds.
        filled += await stream.ReadAtLeastAsync(unread.AsMemory(filled), 1, cancellationToken: timeout.Token);
    }
    filled -= length;
    Array.Copy(unread, length, unread, 0, filled);
    return message;
}
