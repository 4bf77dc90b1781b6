"""Answers and references, by kind. Each line is `answer ¦ reference`."""

# ruff: noqa: E501


def table(**kinds):
    return [
        (kind, *(side.strip() for side in line.split("¦")))
        for kind, lines in kinds.items()
        for line in lines.strip().splitlines()
    ]


# Equal whichever is the reference.
EQUAL = table(
    undone_by_structure=r"""
    \int_0^1 t^2 dt ¦ \int_{0}^{1} x^2 \, dx
    \frac12 \int_0^a e^{-t^2} dt ¦ \frac{\int_0^a \exp(-x^2) dx}{2}
    \sum_{k=1}^\infty k^{-3} ¦ \sum_{n=1}^{\infty} \frac{1}{n^3}
    \lim_{h \to 0} \frac{\sin h}{h} ¦ \lim_{x \to 0} \frac{\sin x}{x}
    \int_0^1 x^2 dx = \frac13 ¦ 1/3
    """,
    constants_of_integration=r"""
    \ln|x| + K ¦ \ln|x| + C
    y = c_1 e^{x} + c_2 e^{4x} ¦ y = C_1 e^{x} + C_2 e^{4x}
    C_2 \cos 2t + C_1 \sin 2t ¦ C_1 \cos 2t + C_2 \sin 2t
    y = (A + Bx) e^x ¦ y = (C_1 + C_2 x) e^x
    \sin^2 x + C ¦ -\cos^2 x + C
    \frac{(x+1)^2}{2} + c ¦ \frac{x^2}{2} + x + C
    \ln|2x| + C ¦ \ln|x| + C
    """,
    congruences=r"""
    n \equiv 1 \mod 4 ¦ n \equiv 1 \pmod{4}
    n ≡ -3 mod 4 ¦ n \equiv 1 \bmod 4
    n \equiv 1 \text{ modulo } 4 ¦ n \equiv 1 (\text{mod } 4)
    n = 1 \mod 4 ¦ n \equiv 1 \pmod{4}
    """,
    looks=r"""
    $\left( \dfrac{1}{2} \right)$ ¦ (\frac{1}{2})
    \mathbf{\frac{1}{2}} ¦ \frac{1}{2}
    \boldsymbol{5} ¦ 5
    **5** ¦ 5
    \textbf{12}. ¦ 12
    \color{red} 7 ¦ 7
    \frac{\boxed{7}}{2} ¦ 3.5
    \text{(B)} ¦ B
    b ¦ B
    \textbf{(C)}\ 12 ¦ 12
    \textbf{(C)}\ 12 ¦ C
    C. ¦ C)
    \text{Option C} ¦ C
    - \frac { 3 } { 5 } ¦ -0.6
    {x|-2\lex<1} ¦ [-2, 1)
    3<sup>x</sup> ¦ 3^x
    """,
    numbers=r"""
    \$1,\!250.00 ¦ 1250
    10{,}000 ¦ 10\,000
    1 000 000 ¦ 1,000,000
    3{,}5 ¦ 3.5
    007 ¦ 7
    .5 ¦ 0.50
    5. ¦ 5
    -2\frac{1}{2} ¦ -2.5
    2\frac12 ¦ 2 1/2
    2½ ¦ 2.5
    0.\overline{3} ¦ \frac13
    0.1\overline{6} ¦ 1/6
    0.\dot{1}4285\dot{7} ¦ 1/7
    0.333... ¦ 1/3
    0.(27) ¦ 3/11
    0.333333 ¦ 1/3
    0.6666666666666666 ¦ \frac23
    3.14159 ¦ \pi
    123.457 ¦ 123.4567
    1e3 ¦ 1000
    2e-1 ¦ 0.2
    3.5 \times 10^4 ¦ 35,000
    1.6E-19 ¦ 1.6\times10^{-19}
    5\text{ million} ¦ 5,000,000
    \$2.5 \text{ billion} ¦ 2.5e9
    twenty-one ¦ 21
    \text{two-thirds} ¦ 2/3
    12^{\mathrm{th}} ¦ 12
    3rd ¦ \text{third}
    12^\text{th}\text{ grade} ¦ 12
    1112₃ ¦ 1112_{3}
    50\% ¦ 50
    50\% ¦ \frac12
    5.3\% ¦ 5.3
    33\frac{1}{3}\% ¦ 1/3
    50 \text{ percent} ¦ 50\%
    1 : (4/3) ¦ 3/4
    2:4:6 ¦ 1:2:3
    9:16 ¦ \frac{9}{16}
    −5 ¦ -5
    """,
    constants=r"""
    \frac{1}{\sqrt{2}} ¦ \frac{\sqrt2}{2}
    \sqrt[3]{-8} ¦ -2
    (-27)^{1/3} ¦ -3
    ∛16 ¦ 2\sqrt[3]{2}
    sqrt(8)/2 ¦ √2
    2**10 ¦ 1024
    2^-1 ¦ 0.5
    2pi/3 ¦ \frac{2π}{3}
    \sqrt{3 + 2\sqrt2} ¦ 1 + \sqrt2
    2^{37/10} ¦ 8(\sqrt[10]{2^{7}})
    \log_2 8 + \ln e^2 ¦ 5
    \log_2 3 ¦ \frac{\ln 3}{\ln 2}
    \log 100 ¦ 2
    \log 2 ¦ \ln 2
    \lg 2 + \lg 5 ¦ 1
    2\ln 2 - 1 ¦ \ln\frac{4}{e}
    \sin\frac{\pi}{6} ¦ 0.5
    \sin 30^\circ ¦ 0.5
    \cos 36^\circ ¦ \frac{1+\sqrt5}{4}
    \tan^{-1} 1 ¦ \pi/4
    \arccos\frac13 ¦ \arctan 2\sqrt2
    \arcsin 1 ¦ 90^\circ
    30^\circ ¦ 30
    30^\circ ¦ \frac{\pi}{6}
    30 \text{ degrees} ¦ 30°
    \binom{5}{2} + 3! ¦ 16
    C_{400}^{40}\cdotC_{200}^{20} ¦ \binom{400}{40} \binom{200}{20}
    {5 \choose 2} ¦ C(5, 2)
    7!! ¦ 105
    \frac{2004!}{2003!} ¦ 2004
    2^{100} ¦ 1267650600228229401496703205376
    2^{2024}\sqrt2 ¦ 2^{2024.5}
    2^{2^{100}} - 1 ¦ -1 + 2^{2^{100}}
    2^2 3^2 ¦ 36
    (1+i)^2 ¦ 2i
    1+2\mathrm{i} ¦ 2i + 1
    e^{i\pi/3} ¦ \frac12 + \frac{\sqrt3}{2}i
    \sqrt{-4} ¦ 2i
    |3+4i| ¦ 5
    \lfloor 5.5\rfloor ¦ 5
    \lceil \log_2 1024 \rceil ¦ 10
    \lfloor 100\pi \rfloor ¦ 314
    \gcd(12, 18) ¦ 17 \bmod 11
    \sum_{k=1}^{3} k ¦ 6
    \prod_{i=1}^{4} i ¦ 24
    +\infty ¦ infinity
    """,
    expressions=r"""
    (x+1)^2 ¦ x^2 + 2x + 1
    x² − 1 ¦ (x-1)(x+1)
    xy ¦ yx
    a \cdot b \cdot c ¦ abc
    \frac{def}{de+df+ef} ¦ \frac{d \cdot e \cdot f}{ef + df + de}
    \frac{1+a+b+c}c ¦ 1 + \frac{a+b+1}{c}
    \frac{x^2-1}{x-1} ¦ x + 1
    2 \cdot 3^{n-1} - n ¦ \frac{2}{3} \cdot 3^n - n
    \sqrt{x^2} ¦ |x|
    \sqrt{ab} ¦ \sqrt{a}\sqrt{b}
    \ln(ab) ¦ \ln a + \ln b
    \sin 2x ¦ 2\sin x\cos x
    \sec^2 x ¦ 1 + \tan^2 x
    2 \arcsin \sqrt{a} ¦ \arccos(1 - 2a)
    \lfloor n/2 \rfloor ¦ \left\lceil \frac{n-1}{2} \right\rceil
    \lfloor n^2/4 \rfloor ¦ \lfloor n/2 \rfloor \lceil n/2 \rceil
    floor(n/2) ¦ \frac{2n - 1 + (-1)^n}{4}
    \binom{n}{2} ¦ \frac{n(n-1)}{2}
    \frac{(2n)!}{n!(n+1)!} ¦ \frac{1}{n+1}\binom{2n}{n}
    (2n-1)!! ¦ \frac{(2n)!}{2^n n!}
    \sum_{k=1}^{n} k ¦ \frac{n^2+n}{2}
    2^{2^n} ¦ 4^{2^{n-1}}
    \max(a, b) ¦ \frac{a+b+|a-b|}{2}
    \min\{m, n\} ¦ \min(n, m)
    \frac{x^2}{2} + C ¦ \frac12 x^2 + c
    f(x+1) - f(x) ¦ -f(x) + f(1+x)
    \frac12\vec{a} + \vec{b} ¦ \overrightarrow{b} + \frac{\vec a}{2}
    180^\circ - \alpha ¦ \pi - \alpha
    \begin{cases} x & x \ge 0 \\ -x & \text{otherwise} \end{cases} ¦ |x|
    \begin{cases} n/2, & n \text{ is even} \\ (n-1)/2, & \text{if } n \text{ odd} \end{cases} ¦ \lfloor n/2 \rfloor
    """,
    units=r"""
    12 \text{ cm} ¦ 12
    5cm ¦ 5 \text{ centimeters}
    5 m ¦ 5
    5 m ¦ 5m
    9.8 m/s^2 ¦ 9.8
    9.8\,\mathrm{m\,s^{-2}} ¦ 9.8 \text{ m/s}^2
    60 \text{ miles per hour} ¦ 60 mph
    25\pi \text{ cm}^2 ¦ 25\pi \text{ square centimeters}
    36 \text{ square units} ¦ 36
    12 \text{ in.} ¦ 12 \text{ inches}
    25°C ¦ 25
    25^\circ\text{C} ¦ 25 \text{ degrees Celsius}
    €5 ¦ 5
    -\$5 ¦ -5 \text{ dollars}
    $1,200 ¦ 1200
    7 \text{ stuffed goats} ¦ 7
    1 \text{ apple} ¦ 1
    8 \text{ years old} ¦ 8
    3 \text{ cups of flour} ¦ 3 \text{ cups}
    5元 ¦ 5
    2x \text{ cm} ¦ 2x
    2 \text{ hours } 30 \text{ minutes} ¦ 2 h 30 min
    \frac{\pi}{6} \text{ radians} ¦ 30^\circ
    """,
    texts=r"""
    \text{Monday} ¦ monday
    \text{Yes.} ¦ yes
    \text{No} ¦ no
    \text{necessary but not sufficient} ¦ necessarybutnotsufficient
    B, D, A, C ¦ BDAC
    A, C ¦ A \text{ and } C
    \text{Amy}, \text{Bob} ¦ Amy, Bob
    2024-03-05 ¦ 2024/3/5
    4:30 \text{ p.m.} ¦ 16:30
    1:58 \text{ a.m.} ¦ 1:58
    05\!:\!00 ¦ 5:00
    ∀x＞0, 3<sup>x</sup>≥x<sup>2</sup> ¦ \forall x > 0, 3^x \geq x^2
    """,
    names=r"""
    x = 5 ¦ 5
    5 = x ¦ x = 5
    x = 2 + 3 = 5 ¦ 5
    \frac13 \approx 0.333 ¦ 1/3
    \text{The area is } 12 ¦ 12
    \text{Answer: } 12 ¦ 12
    AB = 5 ¦ 5
    \angle ABC = 60^\circ ¦ 60
    \sin A = \frac35 ¦ 0.6
    y = 2(x + 1) ¦ 2x + 2
    f(x) = x + x ¦ y = 2x
    f(m) = 2m + 7 ¦ f(n) = 2n+7
    a_k = 2^k - 1 ¦ a_n = -1 + 2^n
    x = y = z = \frac{\sqrt{2}}{2} ¦ \frac{1}{\sqrt2}
    x = y = 1 ¦ (1, 1)
    y=7, x=3 ¦ (3, 7)
    x=3 \quad y=7 ¦ (x, y) = (3, 7)
    \begin{cases} x = 3 \\ y = 7 \end{cases} ¦ (3, 7)
    b=-3, c=0 ¦ -3, 0
    x_1=-2, x_2=3 ¦ 3, -2
    x_1=-2, x_2=3 ¦ x = 3 \text{ or } x = -2
    x=1, y=2 \text{ or } x=2, y=1 ¦ (2,1), (1,2)
    (a,b) \in \{(1,2),(3,4)\} ¦ (3,4), (1,2)
    A(1, 2) ¦ (1, 2)
    2x + 2y = 4 ¦ y = 2 - x
    \frac{x^2}{4} + y^2 = 1 ¦ x^2 + 4y^2 - 4 = 0
    \frac{x}{a} + \frac{y}{b} = 1 ¦ bx + ay = ab
    x + y < 1 ¦ 2 - 2x > 2y
    """,
    lists=r"""
    \pm 2 ¦ 2, -2
    x = \frac{1 \pm \sqrt5}{2} ¦ \frac{1-\sqrt5}{2}, \frac{1+\sqrt5}{2}
    0, \pm 1, \pm 2 ¦ \{-2, -1, 0, 1, 2\}
    (\pm 3, \pm 2) ¦ (3,2), (-3,2), (3,-2), (-3,-2)
    (\pm 1, \mp 1) ¦ \pm(1, -1)
    x = 1 \text{ or } x = 2 ¦ 2, 1
    1, 2, \text{ and } 3 ¦ \{3, 2, 1\}
    2or-2or\frac{1}{2} ¦ 0.5; -2; 2
    x \in \{1, 2\} ¦ x = 2, x = 1
    $-1$,$2$,$-2$ ¦ -2, -1, 2
    {2,3,5} ¦ \{5, 3, 2\}
    \{1\} ¦ 1
    1, 2, \ldots, 6 ¦ 6, 5, 4, 3, 2, 1
    (1,000, 2,000) ¦ (1000, 2000)
    (2,251,252) ¦ (2, 251, 252)
    1, 2 ¦ (1, 2)
    ②③ ¦ 2, 3
    (9, 3), (6, 3), (54, 5) ¦ \{(6,3),(9,3),(54,5)\}
    (-7,16,5) ¦ \begin{pmatrix} -7 \\ 16 \\ 5 \end{pmatrix}
    \langle 1, 2 \rangle ¦ (1, 2)^T
    \frac12\begin{bmatrix} 2 & 0 \\ 1 & 4 \end{bmatrix} ¦ [[1, 0], [0.5, 2]]
    \left(\begin{array}{cc} 1 & 2 \\ 3 & 4 \end{array}\right) ¦ \begin{pmatrix}1&2\\3&4\end{pmatrix}
    \emptyset ¦ \varnothing
    \text{No real solutions} ¦ \{\}
    """,
    regions=r"""
    3 < x ¦ x > 3
    6 > x > 5 ¦ 5 < x < 6
    k < -5 ¦ (-\infty,-5)
    x ≥ 1/2 ¦ x \in [0.5, +\infty)
    (-\infty, \frac12] ¦ (-inf, 0.5]
    (-1, 1) ¦ \{x \mid -1 < x < 1\}
    \{t \in \mathbb{R} : t \ge 0\} ¦ \{x | x \ge 0\}
    (-\infty,1)\cup(2,\infty) ¦ x<1 \text{ or } x>2
    (-oo, 1) U (2, oo) ¦ x > 2, x < 1
    (0,1) \cup (2,3) ¦ (2,3) \cup (0,1)
    \{1\} \cup (1, \infty) ¦ x \ge 1
    (0, 2) \cup [1, 3] ¦ 0 < x \le 3
    a \leqslant -2 \text{ or } a = 1 ¦ (-\infty, -2] \cup \{1\}
    x > 0 \text{ and } x \ne 1 ¦ (0,1) \cup (1,\infty)
    x \ne \pm 1 ¦ \mathbb{R} \setminus \{-1, 1\}
    \text{all real numbers} ¦ (-\infty, \infty)
    x \in \mathbb{R} ¦ ℝ
    [\sqrt2, e) ¦ \frac{2}{\sqrt2} \le m < e
    x < a \text{ or } x > 2a ¦ (-\infty, a) \cup (2a, \infty)
    """,
    families=r"""
    f(x) = 1 \text{ for all } x \in \mathbb{Q}_{>0} ¦ f(x)=1
    f(x) = x \text{ or } f(x) = -x ¦ f(t) = \pm t
    f(x) = x + c \text{ for some constant } c ¦ f(x) = x + a
    f(x) = cx, c \in \mathbb{R} ¦ f(x) = kx
    f(n) = an + b, \text{ where } a, b \in \mathbb{Z} ¦ f(x) = cx + d \text{ where } c \text{ and } d \text{ are integers}
    (k, 2k) \text{ for any positive integer } k ¦ (t, 2t), t \in \mathbb{Z}^+
    x = \frac{\pi}{2} + k\pi, k \in \mathbb{Z} ¦ n\pi - \frac{\pi}{2} \ (n \in \mathbb{Z})
    \{x \mid x = k\pi, k \in \mathbb{Z}\} ¦ \{n\pi : n \in \mathbb{Z}\}
    [k\pi, k\pi + 1], k \in \mathbb{Z} ¦ [k\pi, 1 + k\pi]
    y = \frac1x \ (x > 0) ¦ y = x^{-1}, x > 0
    n \equiv 3 \pmod 4 ¦ n \equiv -1 \ (\text{mod } 4)
    n \text{ is even} ¦ \text{all even integers}
    """,
    notations=r"""
    \left\lfloor \frac{n^2}{4} \right\rfloor ¦ \left[\frac{n^{2}}{4}\right]
    n 2^{n-1} ¦ n \cdot 2^{n-1}
    \binom{2n}{n} ¦ C_{2 n}^{n}
    f^{-1}(x) = \frac{x-1}{2} ¦ \frac{x-1}{2}
    \frac{dy}{dx} = 2x ¦ y' = 2x
    \frac{n}{2} \text{ if } n \text{ is even}, \frac{n+1}{2} \text{ otherwise} ¦ \lceil n/2 \rceil
    \{x \in \mathbb{R} \mid x \ne 0, 1\} ¦ \mathbb{R} - \{0, 1\}
    [-2, 2] ¦ |x| \le 2
    \text{All integers } n \ge 3 ¦ \text{all } n \geq 3
    k\pi + \frac{\pi}{4} ¦ \frac{\pi}{4}+k \pi(k \in \mathbf{Z})
    x = \pm\frac{\pi}{3} + 2k\pi, k \in Z ¦ 2 k \pi \pm \frac{\pi}{3}, k \in \mathbb{Z}
    mg(1-\cos\theta) ¦ mg - mg\cos\theta
    \operatorname{tg} x ¦ \tan x
    22^\circ 30' ¦ 22.5^\circ
    a:b = 2:3 ¦ 2:3
    \frac{(1+\sqrt5)^n - (1-\sqrt5)^n}{2^n} ¦ \left(\frac{1+\sqrt5}{2}\right)^n-\left(\frac{1-\sqrt5}{2}\right)^n
    y = \frac{1}{x} ¦ xy = 1
    \text{Maximum: } 5, \text{ Minimum: } 1 ¦ \text{min} = 1, \text{max} = 5
    |AB| = 4 ¦ 4
    P(X=2) = 0.3 ¦ 0.3
    \text{ellipse} ¦ \text{an ellipse}
    (0.5, 2) ¦ \begin{pmatrix} \frac12 \\[4pt] 2 \end{pmatrix}
    \$5 \text{ per hour} ¦ 5
    \$5 \text{ each} ¦ \$5
    3 \times 10^8 m/s ¦ 300000000
    40 \text{ J/(mol K)} ¦ 40
    \\frac{1}{2} ¦ 0.5
    \therefore x = 5 ¦ 5
    log2(8) ¦ 3
    \cosh^2 x - \sinh^2 x ¦ 1
    \sin \pi/6 ¦ 0.5
    10^{-30} + \sqrt[200]{2}^{200} ¦ 2 + 1e-30
    (3 \cdot 10^9)! + 1 ¦ 1 + (3000000000)!
    -30^\circ ¦ -30
    |x| > 2 ¦ x \notin [-2, 2]
    1 < x \ne 2 ¦ (1, 2) \cup (2, \infty)
    [0, 3] \cap (1, 5) ¦ (1, 3]
    \{n \mid n^2 < 9\} ¦ \{m : 9 > m^2\}
    \{(t, 2t) \mid t \in \mathbb{Z}\} ¦ (k, 2k), k \in \mathbb{Z}
    y = f(x) = 2x ¦ f(t) = 2t
    4 \text{ p.m.} ¦ 4
    \left\{\begin{array}{l} x = 3 \\ y = 7 \end{array}\right. ¦ (3, 7)
    \begin{aligned} x &= 3 \\ y &= 7 \end{aligned} ¦ (3, 7)
    \begin{cases} 1, & x > 0 \text{ and } x < 1. \\ 0, & \text{else} \end{cases} ¦ \begin{cases} 0 & x \le 0 \text{ or } x \ge 1 \\ 1 & 0 < x < 1 \end{cases}
    \begin{cases} 0 & n \equiv 0 \pmod 2 \\ 1 & \text{otherwise} \end{cases} ¦ n \bmod 2
    a_n = 2n \text{ for } n \ge 1 ¦ a_n = n + n
    5 \text{ (cm)} ¦ 5
    6 \text{ ways in total} ¦ 6
    5 \text{ o'clock} ¦ 5
    \cos 2\alpha = \frac{7}{25} ¦ 0.28
    A \cap B = \{1, 2\} ¦ 2, 1
    0 < f(x) < 1 ¦ (0, 1)
    3 \text{ real roots} ¦ 3
    5 \text{ years ago} ¦ 5 \text{ years}
    25\% \text{ of the students} ¦ 25
    2 \text{ hours and } 30 \text{ minutes} ¦ 2 h 30 min
    \sin(\\frac{\\pi}{6}) ¦ 0.5
    \\begin{pmatrix} 1 \\\\ 2 \\end{pmatrix} ¦ (1, 2)
    \frac{NO}{BO} = \frac12 ¦ 0.5
    \sqrt{x - 500} ¦ (x - 500)^{1/2}
    """,
)

# Equal only this way round.
ACCEPTED = table(
    no_date=r"""
    50-10-12 ¦ 28
    20 - 10 - 12 ¦ -2
    1000-10-12 ¦ 978
    60/5/12 ¦ 1
    """,
    one_way=r"""
    1112 ¦ 1112_3
    (e-1)^2 ¦ e^2-2e+1
    \ce{H2SO4} ¦ H2SO4
    Fe³⁺ ¦ Fe3+
    sp^3 ¦ sp3
    m_1 v_0 ¦ m1*v0
    9.8 \text{ m/s}^2 ¦ 9.8 m/s2
    1700 \text{ cm}^{-1} ¦ 1700 cm-1
    7\text{ pizza} ¦ 7
    \det(A) = 5 ¦ 5
    \Gamma(5) ¦ 24
    1<|x|<4 ¦ (-4,-1)\cup(1,4)
    27{, }500 ¦ 27500
    -\frac{12\hbar}{25} ¦ -12*hbar/25
    6.3 \times 10^{-7} \text{ M} ¦ 6.3x10^-7 M
    (1, 2)^T ¦ \begin{pmatrix} 1 \\ 2 \end{pmatrix}
    2e-1 ¦ -1 + 2e
    100,250 ¦ 250, 100
    a + b = 5 ¦ 5
    a + b = 2 + 3 = 5 ¦ 5
    100100_b ¦ 100100
    \frac12 \text{ (or } 0.5) ¦ 1/2
    a^2 + b^2 = 25 ¦ 25
    f(2) + f(3) = 5 ¦ 5
    \text{Ann: } 9, \text{ Bob: } 4 ¦ 4, 9
    (3t, 1 - t) \text{ for some integer } t ¦ (a, b) = (3x, 1 - x)
    x = 5 ¦ 2x + 1 = 11
    x > 4 ¦ 2(x - 1) - x + 2 > 4
    \frac12 \text{ or } 0.5 ¦ 1/2
    n \equiv 5 \pmod 7 ¦ 5
    """,
)

# Different whichever is the reference.
DIFFERENT = table(
    no_constant_of_integration=r"""
    x^2 ¦ x^2 + C
    x^2 + 1 ¦ x^2 + C
    x^2 + y ¦ x^2 + C
    x^2 + x + C ¦ x^2 + C
    ax^2 + bx + c + 1 ¦ ax^2 + bx + c
    a + b + K ¦ a + b + c
    Bx + A ¦ Ax + B
    C_1 + 2C_2 ¦ 2C_1 + C_2
    C e^x + 1 ¦ C e^x
    C_1 e^x + C_1 e^{4x} ¦ C_1 e^x + C_2 e^{4x}
    """,
    other_congruences=r"""
    n \equiv 1 \mod 5 ¦ n \equiv 1 \mod 4
    n \equiv 3 \mod 4 ¦ n \equiv 1 \pmod 4
    """,
    near=r"""
    0.33333 ¦ 1/3
    0.333334 ¦ 1/3
    3.14 ¦ \pi
    1000001 ¦ 1000000
    0.0000001 ¦ 0.0000002
    0.0 ¦ 1.6\times10^{-19}\text{ C/kg}
    \frac{1}{2004!} ¦ \frac{1}{2006!}
    \sqrt{10^{40} + 1} ¦ 10^{20}
    \pi + 10^{-200} ¦ \pi
    (10^{80} + \pi) - 10^{80} ¦ 3
    e^{\pi\sqrt{163}} ¦ 262537412640768744
    \cos(10^{-40}) ¦ 1
    e^{-1000} ¦ 0
    2^{10^6} ¦ 3
    50\% ¦ 0.5\%
    7.\overline{3} ¦ 7.3
    25√2 ¦ 25
    \frac{1}{0} ¦ \infty
    \frac{0}{0} ¦ 1
    \infty ¦ -\infty
    \infty - \infty ¦ 0
    """,
    dropped=r"""
    5 \text{ cm or } 6 \text{ cm} ¦ 5
    5 \text{ (or 6, 7, 8)} ¦ 5
    5\text{ or more} ¦ 5
    \text{at least } 5 ¦ 5
    \text{not } 5 ¦ 5
    \text{A wrong value is } 5 ¦ 5
    5 \text{ is wrong} ¦ 5
    5 \text{ excluded} ¦ 5
    5 \text{ perhaps} ¦ 5
    5 \text{ onwards} ¦ 5
    5\text{ squared} ¦ 5
    5\text{ million} ¦ 5
    5\text{ million dollars} ¦ 5
    5\text{ dozen eggs} ¦ 5
    5\text{ sixths} ¦ 5
    5\text{ thousand} ¦ 5\text{ million}
    5万 ¦ 5
    5k ¦ 5
    5! ¦ 5
    \ln 2 ¦ 2
    \phantom{-}5\phantom{6} ¦ 56
    \cancel{5} 6 ¦ 5
    5 6 ¦ 5
    5 \quad 6 ¦ 6
    5 \\ 6 ¦ 5
    2 ¦ 2ab
    2 ¦ 2mg
    x+2 ¦ x+2d
    5t ¦ 5s
    3 ¦ 1+2\mathrm{i}
    3 ¦ 1 + 2 m
    2 \text{ hours } 30 \text{ minutes} ¦ 2 \text{ hours } 15 \text{ minutes}
    2 \text{ hours } 30 \text{ minutes} ¦ 2
    """,
    units=r"""
    5 \text{ cm} ¦ 5 \text{ m}
    5 km ¦ 5 m
    5 \text{ cm}^2 ¦ 5 \text{ cm}
    5 \text{ m/s} ¦ 5 \text{ m}
    \$5 ¦ 5 \text{ cents}
    \$5 ¦ €5
    5 \text{ apples} ¦ 5 \text{ oranges}
    25°C ¦ 25°F
    30^\circ ¦ 30 \text{ rad}
    30^\circ ¦ 30\%
    30^\circ ¦ 30 \text{ cm}
    10\% \text{ increase} ¦ 10\% \text{ decrease}
    5 \text{ km north} ¦ 5 \text{ km south}
    """,
    texts=r"""
    BDAC ¦ ABCD
    B D A C ¦ ABCD
    B, D, A, C ¦ A, B, C, D
    A-C-B ¦ A-B-C
    A < C < B ¦ A < B < C
    Amy ¦ May
    dog ¦ god
    on ¦ no
    Aa ¦ AA
    A ¦ B
    (A) \text{ or } (B) ¦ A
    (A)(B) ¦ A
    (A) B ¦ A
    (C)\ 13 ¦ (C)\ 12
    2024-03-05 ¦ 2024-05-03
    2024-03-05 ¦ 2016
    3/6/2024 ¦ 1/2/2024
    3-5 ¦ 4-6
    4:30 ¦ 2:15
    4:30 ¦ \frac{2}{15}
    4:30 \text{ a.m.} ¦ 4:30 \text{ p.m.}
    40_9 ¦ 40_8
    101_2 ¦ 5
    e4 ¦ 4e
    """,
    expressions=r"""
    2\sqrt{3} ¦ 3\sqrt{2}
    x^2 ¦ x^3
    |x| ¦ x
    |n| ¦ n
    \sqrt{x^2} ¦ x
    |x + 1000| ¦ x + 1000
    |a - b| ¦ a - b
    |ab| ¦ ab
    \min(x, 10^9) ¦ x
    \lfloor n/2 \rfloor ¦ n/2
    \lfloor n/2 \rfloor ¦ \lceil n/2 \rceil
    \lfloor n/3 \rfloor ¦ \lfloor (n+1)/3 \rfloor
    \lfloor x \rfloor ¦ x
    n + \lfloor n/5000 \rfloor ¦ n
    (-1)^n ¦ 1
    \arcsin(\sin x) ¦ x
    x + 10^{-90} ¦ x
    \sqrt{-1-x^2} ¦ x
    R - r ¦ r - R
    f(x+y) ¦ f(x) + f(y)
    \begin{cases} 1 & n = 1 \\ 2n & n \ge 2 \end{cases} ¦ 2n
    \begin{cases} x & x \ne 17 \\ 0 & x = 17 \end{cases} ¦ x
    \begin{cases} 1 & x > 0 \\ 0 & x \le 0 \end{cases} ¦ \begin{cases} 1 & x \ge 0 \\ 0 & x < 0 \end{cases}
    """,
    names=r"""
    x = 3 ¦ y = 3
    x=3 \quad y=7 ¦ x=4 \quad y=7
    x=3 \quad x=5 ¦ 5
    x=3, y=5 ¦ 5
    x=1=2=3=4 ¦ 4
    A=B=C=D ¦ D
    3.4 \approx 3 ¦ 3
    x^2-5x+6=0 ¦ 0
    2x+1=11 ¦ 11
    y=3, x=7 ¦ (3,7)
    x=3, y=7 ¦ 7, 3
    x=3 \text{ or } y=7 ¦ (3, 7)
    a_1 = 2, a_2 = 3 ¦ 3, 2
    f(m) = 2n ¦ f(n) = 2n
    f(x, y) = x - y ¦ f(y, x) = x - y
    x^2 + y^2 = 25 ¦ x^2 + y^2 = 24
    0 = 0 ¦ x + y = 1
    x - x = y - y ¦ x + y = 1
    (x+y-1)(x-y) = 0 ¦ x + y = 1
    x + y < 1 ¦ x + y > 1
    """,
    lists=r"""
    1, 2 ¦ 1
    1,2,2 ¦ 1,1,2
    2, 2 ¦ 2
    384,480 ¦ 480,384
    \pm 7 ¦ 7
    (1, 2) ¦ (2, 1)
    (1, 2) ¦ [1, 2]
    (1, 2) ¦ \{1, 2\}
    (1, 2) ¦ 2, 1
    [1, 2] ¦ 1, 2
    (1, 2), (3, 4) ¦ (1, 4), (3, 2)
    (1, 2), (3, 4) ¦ 1, 2, 3, 4
    \{\{1\}\} ¦ 1
    \{\emptyset\} ¦ \emptyset
    \emptyset ¦ 0
    1, 2, \ldots ¦ 1, 2
    1:2 ¦ 2:1
    \begin{pmatrix} 1 & 2 \end{pmatrix} ¦ \begin{pmatrix} 1 \\ 2 \end{pmatrix}
    \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} ¦ (1, 2, 3, 4)
    """,
    regions=r"""
    x > 3 ¦ x \ge 3
    x > 3 ¦ 3
    x > 3 ¦ y > 3
    x \ne 7 ¦ 7
    (1, \infty) ¦ x \ge 1
    (1, \infty) ¦ [1, \infty)
    \{5, 6\} ¦ 5 < x < 6
    x < 1 \text{ or } x > 0 ¦ (0, 1)
    x < 1 \text{ and } x > 2 ¦ x < 1 \text{ or } x > 2
    (0, 1) \cup (1, 2) ¦ (0, 2)
    (0, 1) \cup (3, 2) ¦ (0, 1)
    \mathbb{R} ¦ 5
    \mathbb{Z} ¦ \mathbb{R}
    \{x \in \mathbb{Z} \mid 0 < x < 5\} ¦ (0, 5)
    0 < x < 5, x \in \mathbb{Z} ¦ (0, 5)
    """,
    families=r"""
    f(x) = cx, c > 0 ¦ f(x) = cx
    f(x) = x + c ¦ f(x) = x
    f(x) = x \text{ for all } x > 5 ¦ f(x) = x
    2k, k \in \mathbb{Z} ¦ 2k + 1, k \in \mathbb{Z}
    k\pi, k \in \mathbb{Z} ¦ 2k\pi, k \in \mathbb{Z}
    2k, k \in \mathbb{Z} ¦ 2k, k \in \mathbb{R}
    k, k \in \mathbb{Z} ¦ 5
    5 \text{ if } x = 2 ¦ 5
    1 \text{ if } n \text{ is even}, 2 \text{ if } n \text{ is odd} ¦ 2 \text{ if } n \text{ is even}, 1 \text{ if } n \text{ is odd}
    n \equiv 1 \pmod 4 ¦ n \equiv 1 \pmod 2
    """,
    tricks=r"""
    5 \text{ millones} ¦ 5
    5 \text{ quintillion dollars} ¦ 5
    5 \text{ tens} ¦ 5
    5 \text{ per mille} ¦ 5
    \$5 m ¦ 5
    5 \text{ cm min} ¦ 5
    1 \text{ minimum} ¦ 1
    \frac{10001}{100} \approx 100.0 ¦ 100
    n \equiv 0 \pmod 2 ¦ 0
    1.00000 \times 10^{9} ¦ 1000004999
    5.0000000000000001 ¦ 5
    50\% + 1 ¦ 51
    (\pi/6)^\circ ¦ \pi/6
    \max(a,b,c,d,-50) ¦ \max(a,b,c,d)
    \binom{n}{100} ¦ 0
    \binom{n}{2020} ¦ \binom{n+1}{2020}
    \sqrt{1 - x^2} ¦ \sqrt{x^2 - 1}
    R ¦ r
    A = B ¦ B
    (C) \text{ A} ¦ C
    \{(3, 5)\} ¦ 3 < x < 5
    2st ¦ 2
    5 \text{ years ago} ¦ 5 \text{ years later}
    3 \text{ cups of flour} ¦ 3 \text{ cups of sugar}
    x^2 + y^2 = 25 ¦ 25
    2x + 3y = 12 ¦ 12
    3a = 12 ¦ 12
    \sin x = \frac12 ¦ \frac12
    n \text{ not } \equiv 3 \pmod 4 ¦ n \equiv 3 \pmod 4
    {1}{2} ¦ 2
    B^\circ + 1 ¦ B + 1
    57:00 ¦ 5:00
    \frac፩2 ¦ 1
    x > 1, x > 2, x > 3 ¦ x > 3
    a, b, c ¦ c, b, a
    (A)\ (b) ¦ A
    (1, 3) \cup (2, 4) ¦ (1, 4), (2, 3)
    1, 1, 2 ¦ \{1\} \cup \{2\}
    x > 1 \text{ or } x \ge 1 ¦ x \ge 1
    x < 1 \text{ and } x > 0 \text{ or } x > 5 ¦ \mathbb{R}
    (\sqrt2^2 - 2) \cdot 10^{60} ¦ 5
    \lfloor \sqrt{10^{120} - 1} \rfloor ¦ 10^{60}
    \lfloor \log_2 n \rfloor + 1 ¦ \lceil \log_2 n \rceil
    \lfloor \frac{n}{2020} \rfloor + 1 ¦ \lceil \frac{n}{2020} \rceil
    """,
)

# Different only this way round.
REFUSED = table(
    half_an_antiderivative=r"""
    \ln x + C ¦ \ln|x| + C
    """,
    left_undone=r"""
    \int_0^1 x^2 dx ¦ \frac13
    \sum_{n=0}^\infty 2^{-n} ¦ 2
    5 + 0 \lim_{x \to 0} x ¦ 5
    \int_0^1 x^2 dx = \frac12 ¦ \frac13
    """,
    equal_at_whole_numbers_only=r"""
    x + 0x! + \sin(\pi x) ¦ x
    n + 0n! + \sin(\pi n) ¦ n
    \lfloor x \rfloor + 0x! ¦ x
    x (-1)^{2x} ¦ x
    x e^{2 \pi i x} + 0x! ¦ x
    \gcd(x, x) ¦ x
    """,
    one_way=r"""
    2x+1=11 ¦ x=5
    2x = 10 ¦ x = 5
    x = 2x - 5 ¦ x = 5
    ax = b ¦ x = \frac{b}{a}
    2(x - 1) - x + 2 > 4 ¦ x > 4
    5 ¦ x + y = 5
    40_9 ¦ 40
    5+ ¦ 5
    1.5 ¦ 1.5 nRT
    2 mgh ¦ 2
    e^2 - 20 ¦ e^2-2e+1
    H_2O_2 ¦ H2O
    5 \text{ if } n > 0, 6 \text{ if } n > 0 ¦ 5
    500, 2 ¦ 2,500
    \sqrt{x^2}+0\sqrt{x} ¦ x
    4(n-2)!(2-n)! ¦ n^2
    y=4(x-2)!(2-x)! ¦ y=x+2
    18 \text{ minutes late} ¦ 18 \text{ minutes early}
    5 \text{ grand} ¦ 5
    5 \text{ unknown} ¦ 5
    x + 0 \cdot x! ¦ |x|
    x(-1)^{2x} ¦ \lfloor x \rfloor
    A \cdot B \cdot C \cdot D ¦ BDAC
    \sqrt{x}^2 ¦ |x|
    """,
)
