package conformance;

import com.alibaba.fastjson.JSON;
import com.alibaba.fastjson.JSONObject;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * The network of one client. It passes whole frames between the client and each server, unless a fault applies.
 * The only bytes that it changes are the masters' addresses in a route, which become its own.
 */
final class Relay {
    private final String client;
    private final Play play;
    private final Map<String, String> listening = new HashMap<>();
    private final List<Closeable> open = new CopyOnWriteArrayList<>();
    private final ScheduledExecutorService wire = Executors.newSingleThreadScheduledExecutor();

    Relay(String client, Play play) throws IOException {
        this.client = client;
        this.play = play;
        listen("namesrv", play.admin.nameServer);
        for (var master : play.admin.masters.entrySet()) {
            listen(master.getKey(), master.getValue());
        }
    }

    String addressFor(String server) {
        return listening.get(server);
    }

    void close() {
        open.forEach(Relay::close);
    }

    private static void close(Closeable socket) {
        Runner.orExit(socket::close).run();
    }

    private void listen(String server, String address) throws IOException {
        ServerSocket listener = new ServerSocket();
        listener.bind(Server.loopback(0));
        open.add(listener);
        listening.put(address, "127.0.0.1:" + listener.getLocalPort());
        int colon = address.lastIndexOf(':');
        var target = new InetSocketAddress(address.substring(0, colon), Integer.parseInt(address.substring(colon + 1)));
        Runner.spawn(() -> {
            try (listener) {
                while (true) {
                    connect(server, listener.accept(), target);
                }
            } catch (IOException closed) {
                // The client or the server was killed, and later connections are refused.
            }
        });
    }

    private void connect(String server, Socket near, InetSocketAddress target) throws IOException {
        Socket far = new Socket(target.getAddress(), target.getPort());
        open.addAll(List.of(near, far));
        near.setTcpNoDelay(true);
        far.setTcpNoDelay(true);
        Map<Integer, Integer> asked = new ConcurrentHashMap<>();
        Runner.spawn(() -> carry(server, near, far, true, asked));
        Runner.spawn(() -> carry(server, far, near, false, asked));
    }

    /** Carries one direction. {@code asked} holds the code of each request of the client that awaits its reply. */
    private void carry(String server, Socket from, Socket to, boolean outbound, Map<Integer, Integer> asked) {
        try (var in = new DataInputStream(from.getInputStream())) {
            while (true) {
                byte[] frame = new byte[in.readInt()];
                in.readFully(frame);
                JSONObject header = JSON.parseObject(new String(frame, 4, ByteBuffer.wrap(frame).getInt(), StandardCharsets.UTF_8));
                boolean reply = (header.getIntValue("flag") & 1) != 0;
                Integer code = null;
                if (outbound && !reply) {
                    code = header.getInteger("code");
                    asked.put(header.getInteger("opaque"), code);
                } else if (!outbound && reply) {
                    code = asked.remove(header.getInteger("opaque"));
                }
                if (!play.faults.cut(client, server) && (code == null || !play.faults.drops(client, code, reply))) {
                    byte[] passed = reply && code != null && code == Admin.GET_ROUTE ? reroute(frame) : frame;
                    wire.schedule(() -> write(to, passed), play.faults.latency(client, server), TimeUnit.MILLISECONDS);
                }
            }
        } catch (IOException closed) {
            if (!play.faults.cut(client, server)) {
                wire.schedule(() -> close(to), play.faults.latency(client, server), TimeUnit.MILLISECONDS);
            }
        }
    }

    private byte[] reroute(byte[] frame) {
        String text = new String(frame, StandardCharsets.ISO_8859_1);
        for (var address : listening.entrySet()) {
            text = text.replace('"' + address.getKey() + '"', '"' + address.getValue() + '"');
        }
        return text.getBytes(StandardCharsets.ISO_8859_1);
    }

    private static void write(Socket to, byte[] frame) {
        try {
            to.getOutputStream().write(ByteBuffer.allocate(4 + frame.length).putInt(frame.length).put(frame).array());
        } catch (IOException closed) {
            close(to);
        }
    }
}
