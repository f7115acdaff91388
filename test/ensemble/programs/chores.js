// Each instance does a few of these, chosen by its number n, so that the lanes of a warp part often.
var chores = [
    function (k) { return JSON.stringify({a: [k, k / 8, null], b: {c: 'x' + k}}, null, k % 3); },
    function (k) { return JSON.parse('{"v":[' + k + ',1e' + k % 9 + (k % 4 ? ']}' : '}')).v; },
    function (k) { return ('ab' + k + 'cab').replace(/a(b)\d{0,2}|c$/g, '<$1>').split(/b/); },
    function (k) { return [k, 3, k * k % 17, 9].sort(function (a, b) { return k % 5 ? a - b : a.x.y; }); },
    function (k) { return (k / 7).toFixed(k % 6) + k.toString(2 + k % 30) + parseFloat(k + '.5e-2'); },
    function (k) { return new Date(k * 1e10).toISOString(); },
    function (k) { var f = function (d) { if (d) return f(d - 1) + d; if (k % 2) throw k; return 0; }; return f(k % 9); },
    function (k) { for (var s = '', i = 0; i < k % 7; i++) try { if (i % 2) continue; s += i; } finally { s += '.'; } return s; },
    function (k) { return eval(k % 3 ? k + '*' + k : k + '+*'); },
    function (k) { return encodeURIComponent(String.fromCharCode(200 + k, 65 + k % 26).toUpperCase()); },
    function (k) { var b = new Uint8Array(1 + k % 9); b[k % 3] = k * 9; return Duktape.enc('base64', b); },
    function (k) { var o = {get v() { return k << k % 5; }}; o['p' + k] = o; return Object.keys(o) + o.v; },
    function (k) { var T = Duktape.Thread; return T.resume(new T(function (v) { T.yield(v + k); }), 2); },
];
for (var round = 0; round < 3; round++)
    try {
        print(chores[(n * (round + 1) + round * (n >> 2)) % chores.length](n + round));
    } catch (error) {
        print('caught', error);
    }
if (n % 5 == 0)
    throw new RangeError('at ' + n);
