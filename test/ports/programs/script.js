// Exceptions, which Duktape throws with longjmp: from scripts, from its parsers, through C frames.
function attempt(action) {
    try {
        return action();
    } catch (error) {
        return error.name + ": " + error.message;
    } finally {
        attempt.count = (attempt.count || 0) + 1;
    }
}
function descend(depth) {
    if (depth === 0)
        throw new RangeError("the bottom");
    return [depth - 1].map(descend);
}
print(attempt(function () { return descend(5); }));
print(attempt(function () { return null.property; }));
print(attempt(function () { return eval("1 +* 2"); }));
print(attempt(function () { return JSON.parse("{\"open\": [1, 2"); }));
print(attempt(function () { return new RegExp("(unclosed"); }));
print(attempt(function () { return "no error"; }), attempt.count);

// Regular expressions
print(/(\w+)@(\w+)\.(com|org)/.exec("write to someone@example.org today").slice(1));
print("one two  three".replace(/\b(\w)(\w*)/g, function (all, first, rest) {
    return first.toUpperCase() + rest;
}));
print("a1b22c333".split(/\d+/), /^(a+?)\1*$/.test("aaaa"), /STRA\u00dfE/i.test("stra\u00dfe"));

// JSON
var value = JSON.parse('{"list": [1, 2.5e-7, true, null], "text": "caf\\u00e9\\n", "n": 1e21}');
value.list.push(0.1 + 0.2, 5e-324, 1.7976931348623157e308);
print(JSON.stringify(value, null, 2));

// Math, to as many digits as two libraries that are within 1 ulp share
["sin", "cos", "tan", "asin", "acos", "atan", "exp", "log", "log2", "log10", "sqrt", "cbrt"]
    .forEach(function (name) {
        print(name, Math[name](0.625).toPrecision(14), Math[name](1e22).toPrecision(14));
    });
print(Math.pow(2, 0.5), Math.pow(-8, 1 / 3), Math.atan2(1, -1), 1e300 % 7, Math.round(-2.5));
print(Math.hypot(3, 4), Math.trunc(-7.9), Math.max(), (255.5).toString(16), Math.random() < 1);

// Date
var date = new Date(Date.UTC(2024, 1, 29, 12, 34, 56, 789));
print(date.toISOString(), date.getUTCDay(), date.getTime(), JSON.stringify(date));
print(date.toString(), date.getHours(), date.getTimezoneOffset());
print(new Date(2021, 6, 4, 9, 30).toISOString());
print(Date.parse("1969-07-20T20:17:40Z"), Date.now() > date.getTime());

// Closures, sorting and garbage
var primes = [];
for (var n = 2; primes.length < 60; n++)
    if (primes.every(function (prime) { return n % prime; }))
        primes.push(n);
print(primes.sort(function (a, b) { return a % 10 - b % 10 || a - b; }).join(" "));
Duktape.gc();
