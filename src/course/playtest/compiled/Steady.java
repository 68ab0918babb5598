// Starts a student's program, so that a seed always gives the same game and no game waits on the clock.
// Where there is a file of calls, it makes those instead, and prints a letter for the result of each.

package roomwright;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;
import java.util.Random;

public final class Steady {
    private static final PrintStream SCREEN = System.out;
    private static Random chance;
    private static long elapsed = 0;
    private static boolean isCalling = false;
    private static boolean hasAsked = false;

    public static double random() {
        return chance.nextDouble();
    }

    public static long seed() {
        return chance.nextLong();
    }

    public static long milliseconds() {
        elapsed += 1 + chance.nextInt(1000);
        return 1_700_000_000_000L + elapsed;
    }

    public static void sleep(long milliseconds, int... nanoseconds) throws InterruptedException {
        elapsed += milliseconds;
    }

    /** A method that ends the program has given no answer, like one that asks for input. */
    public static void exit(int status) {
        if (!isCalling) {
            System.exit(status);
        }
        hasAsked = true;
        throw new Asked();
    }

    public static void main(String[] arguments) throws Throwable {
        chance = new Random(Long.parseLong(Files.readAllLines(Paths.get(".seed")).get(0)) * 0x9e3779b97f4a7c15L);
        final Thread game = Thread.currentThread();
        sun.misc.Signal.handle(new sun.misc.Signal("XCPU"), signal -> showWhereItIs(game));
        if (!Files.exists(Paths.get(".calls"))) {
            start(arguments[0]);
            return;
        }
        // The calls are made when the game first asks for input, so that it has set up its board.
        System.setOut(new PrintStream(new OutputStream() {
            @Override
            public void write(int ignored) {}
        }));
        System.setIn(new InputStream() {
            @Override
            public int read() {
                if (!isCalling) {
                    makeCalls();
                }
                hasAsked = true;
                throw new Asked();
            }
        });
        try {
            start(arguments[0]);
        } finally {
            makeCalls();
        }
    }

    /** An error and not an exception, so that a loop which catches bad input does not catch it. */
    private static final class Asked extends Error {}

    private static void showWhereItIs(Thread game) {
        StringBuilder stack = new StringBuilder("\n");
        for (StackTraceElement frame : game.getStackTrace()) {
            stack.append("\tat ").append(frame).append('\n');
        }
        SCREEN.print(stack);
        Runtime.getRuntime().halt(1);
    }

    private static void start(String className) throws Throwable {
        Class<?> program = Class.forName(className);
        try {
            invoke(program.getDeclaredMethod("main", String[].class), new Object[] {new String[0]});
        } catch (NoSuchMethodException withoutArguments) {
            invoke(program.getDeclaredMethod("main"), new Object[0]);
        }
    }

    private static Object invoke(Method method, Object[] values) throws Throwable {
        try {
            Object owner = null;
            if (!Modifier.isStatic(method.getModifiers())) {
                Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
                constructor.setAccessible(true);
                owner = constructor.newInstance();
            }
            method.setAccessible(true);
            return method.invoke(owner, values);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    private static void makeCalls() {
        isCalling = true;
        try {
            List<String> calls = Files.readAllLines(Paths.get(".calls"));
            StringBuilder answers = new StringBuilder("answers: ");
            for (String call : calls) {
                answers.append(answerTo(call.split(" ")));
            }
            SCREEN.println(answers);
        } catch (java.io.IOException unreadable) {
            SCREEN.println(unreadable);
        }
        Runtime.getRuntime().halt(0);
    }

    /** True, false, it asked for input, it threw an exception, or it could not be called. */
    private static char answerTo(String[] call) {
        hasAsked = false;
        try {
            for (Method method : Class.forName(call[0]).getDeclaredMethods()) {
                Object[] values = method.getName().equals(call[1]) ? valuesFor(method, call) : null;
                if (values != null) {
                    Object result = invoke(method, values);
                    return hasAsked ? 'A' : Boolean.TRUE.equals(result) ? 'T' : 'F';
                }
            }
            return '?';
        } catch (ReflectiveOperationException | LinkageError unreachable) {
            return '?';
        } catch (Throwable thrown) {
            return hasAsked ? 'A' : 'E';
        }
    }

    /** Null where the method takes other parameters. */
    private static Object[] valuesFor(Method method, String[] call) {
        Class<?>[] types = method.getParameterTypes();
        if (types.length != call.length - 2) {
            return null;
        }
        Object[] values = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            Class<?> type = types[index];
            String word = call[index + 2];
            boolean isKey = word.startsWith("'");
            if (isKey && (type == char.class || type == Character.class)) {
                values[index] = word.charAt(1);
            } else if (isKey && type == String.class) {
                values[index] = word.substring(1, 2);
            } else if (!isKey && (type == int.class || type == Integer.class || type == long.class)) {
                values[index] = Integer.parseInt(word);
            } else {
                return null;
            }
        }
        return values;
    }
}
