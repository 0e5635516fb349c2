import { describe, expect, test } from 'vitest';
import { STEP_SIZE } from '../../base/json/json.ts';
import { maskSource } from '../../servers/knowledge-base/files/mask-source.ts';
import { maskText } from './mask-text.ts';
import { MASK } from './secret-values.ts';

/** In a sample, «…» marks a secret. */
const written = (sample) => sample.replace(/[«»]/g, '');
const expected = (sample) => sample.replace(/«[^»]*»/g, '§');
const masked = (text) => maskText(text, { hide: () => '[masked:00000000]' });
const shown = (text) => text.replace(MASK, '§');

const part = (name, value) => `--b\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${value}\r\n`;

const RANDOM = 'x7Pq2Lk9zQ4w';

const SECRETS = {
  'query strings and form bodies': [
    '/a?user[api_key]=«abc»&page=2',
    '/a?user%5Bapi_key%5D=«abc»&user%5Bname%5D=Ada',
    '/a?apiKeys[]=«abc»&apiKeys[1]=«def»&token[access]=«ghi»&token[type]=bearer',
    'password=«p%40ss+word»&user=ada',
    'grant_type=password&client_secret=«abc»',
    '/cb#access_token=«abc»&token_type=bearer',
    'https://s3.test/a?X-Amz-Signature=«0a1b2c3d4e5f6a7b8c9d»&X-Amz-Expires=60',
    'redis://:«p@ss»@localhost',
    'smtp://ada@example.test:«abc»@localhost:587',
    `https://«${RANDOM}${RANDOM}»@git.test/a.git`,
    `/a;jsessionid=«${RANDOM}${RANDOM}»`,
    `${part('user', 'ada')}${part('client_secret', '«two words»')}${part('user[password]', '«a\r\nb»')}--b--`,
  ],
  headers: [
    'Authorization: Bearer «abcdef»',
    'X-Api-Key: «abcdef»\r\nAccept: text/html',
    'curl -H "X-Auth-Token: «abc123def»" localhost',
    'Cookie: «sid=abc; theme=dark»',
    "headers: { Authorization: '«Basic YTpi»' }",
    "headers.set('x-api-key', '«abc123def»')",
  ],
  'environment files and shells': [
    'lower_secret=«abc»',
    'SPACED_SECRET = «abc»',
    'SPACED_SECRET = «SuperSecretValue»',
    'A=1\r\nexport DB_PASS=«pa!s$»\r\nB=2',
    "Api_Key =\t'«two words»' # rotated",
    'PGPASSWORD=«abc» psql',
    'SECRET_KEY_BASE=«abc»',
    'API_KEY_OPENAI=«abc123def»',
    'The deploy needs lower_secret=«abc» and SPACED_SECRET = «abc-def» to work.',
    'mysql --password «abc123» --token=«abc» db',
    'ENV DB_PASSWORD «abc»',
    'Server=db;Password=«abc»;Port=1',
    'DB_PASSWORD=${DB_PASSWORD:-«abc»}',
    'DB_PW=«abc123def»',
    `MAPS_KEY=«${RANDOM}${RANDOM}»\nAPP_KEY=base64:«${RANDOM}${RANDOM}=»`,
    `AccountName=a;AccountKey=«${RANDOM}${RANDOM}==»;EndpointSuffix=x`,
  ],
  commands: [
    'curl -u ada:«abc» localhost',
    "curl -s localhost \\\n  --user 'ada:«abc»'",
    'mysql -u root -p«abc» shop',
    'sshpass -p «abc» ssh -p 22 localhost',
    'docker login -u ada -p «abc»',
    'redis-cli -a «abc» ping',
    `npm config set _authToken «${RANDOM}»`,
    `machine localhost login ada password «${RANDOM}»`,
    "CREATE USER ada WITH PASSWORD '«abc»'; create user bo identified by '«def»';",
  ],
  'text that is escaped or decorated': [
    '/login?next=%2Fcb%3Faccess_token%3D«abc»%26page%3D2&a=1',
    '/a?data=%7B%22password%22%3A%22«a%20b»%22%7D',
    '<div data-props="{&quot;password&quot;:&quot;«abc»&quot;}">',
    "{ password: \u001b[32m'«abc»'\u001b[39m }",
    '\u001b[1mAPI_KEY\u001b[22m=\u001b[33m«abc»\u001b[39m',
    '**Password:** «hunter2» and **API key**: `«abc»`',
  ],
  markup: [
    '<input value="«abc»" name="a" type="password">',
    '<password>\n  «abc»\n</password>',
    '<password><![CDATA[«abc»]]></password>',
    '<wsse:Password Type="text">«hunter2»</wsse:Password>',
    '<string name="api_key">«abc123def»</string>',
    '<key>API_KEY</key>\n<string>«abc123def»</string>',
  ],
  'YAML, TOML, INI and properties': [
    'env:\n  POSTGRES_PASSWORD: «postgres»\n  POSTGRES_USER: ada',
    '  - POSTGRES_PASSWORD=«abc»',
    'password: «correct horse battery» # old',
    'db:\n  password: «supersecret»\n  port: 5432',
    '- name: DB_PASSWORD\n  value: «abc»\n- name: PORT\n  value: "80"',
    'apiKeys:\n  - «abc»\n  - "«def»"\nport: 80',
    'token:\n  access: «abc»\n  type: bearer\nname: x',
    'private_key: |\n  «abc»\n  «def»\nname: x',
    'pin: «1234»',
    '[db]\npassword = «hunter»\napi_keys = ["«abc»", \'«def»\']\nsecret = """«a\nb»"""',
    'spring.datasource.password=«abc»\napi.key = «abc»',
  ],
  JSON: [
    '{"token": {"access": "«abc»", "type": "bearer", "expiresIn": 3600}, "name": "Ada"}',
    '{"apiKeys" : ["«abc»", "«def»"], "cvv": «123»}',
    '{"name":"Authorization","value":"«abc»"}',
    String.raw`body "{\"password\":\"«abc»\",\"user\":\"ada\"}"`,
    JSON.stringify({ file: 'A=1\nDB_PASSWORD: «abc»\nB=2', body: part('secret', '«abc»') + '--b--' }),
    '{"user":"ada","password":"«was cut her»',
  ],
  source: [
    "const db = { user: 'ada', password: '«abc»' };",
    'const API_KEY: string = "«abc»";',
    'this.clientSecret = `«abc»`;',
    "config['password'] = '«abc»'",
    "const apiKey =\n  '«abc»';",
    "connect(user='ada', password='«abc»')",
    "$config = ['password' => '«abc»'];",
    'password := "«abc»"',
    "const password = ref('«abc»'), [apiKey, setApiKey] = useState<string>('«def»');",
    "const secret = process.env.JWT_SECRET ?? '«dev»';",
    "if (password === '«abc»') return;",
    "localStorage.setItem('token', '«abc123def»');",
    "await page.getByLabel('Password').fill('«hunter2»');",
    '<Map apiKey="«abc»" zoom={2} />',
    '<input type="password" name="pw" value="«abc»">',
    '<meta name="csrf-token" content="«abc»">',
    '<password>«abc»</password>',
  ],
  prose: [
    'Signed in with password: «hunter2», then left.',
    'The password is «hunter2».',
    'API key: «abc123def»',
    `The token is «${RANDOM}». The password for the staging site was «${RANDOM}»`,
    `I set the password to "«${RANDOM}»".`,
    `| password   | «${RANDOM}» |`,
    `It was «ghp_${'a1'.repeat(4)}»… (28 more characters)`,
  ],
};

const ORDINARY = [
  'const token = await getToken()',
  'const token = other;\nlet password = form.password',
  'token = lexer.next()\nsecret = os.environ["SECRET"]',
  'def f(tok):\n    token = tok\n    return login(password=password, token=tok)',
  'interface User {\n  password: string\n  token?: Token\n  apiKeys: string[];\n}',
  'login({\n  password: hashed\n});',
  'login({ password: newPassword, token: token2 });',
  'function login(password: string, token: AuthToken) {}',
  'tokenCount: 5, maxTokens: 2000, max_tokens=4096, tokens: 1500',
  "const tokens = ['the', 'cat', '('];",
  "const token = { type: 'Identifier', value: 'foo', start: 120 };",
  "if (token === '(' || typeof password === 'string') return;",
  "theme = { token: { colorPrimary: '#1677ff', borderRadius: 600 }, tokens: { gap: '4px' } }",
  "password: { type: String, required: true, message: 'Too short' }",
  "password: z.string().min(8, 'short'),",
  "password: ['', Validators.required],",
  "errors.password = 'Password is required';",
  "const labels = { password: 'Password' }, SET_TOKEN = 'auth/setToken';",
  "type={shown ? 'password' : 'text'} token={token}",
  '<Field :password="form.pw" v-model:token="draft" [apiKey]="key" />',
  "case 'token': return 'word';",
  "console.log('token: ' + token, 'password:', password, `secret: ${secret}`);",
  "fields = ['password', 'address1'];",
  "fetch(url, { credentials: 'include', headers: { Authorization: `Bearer ${token}`, token: 'Bearer ' + t } })",
  'POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}\ntoken: ${{ secrets.TOKEN }}\nAPI_KEY=\nSECRET=<your-secret>',
  'SECRET_KEY = os.getenv("SECRET_KEY")\nTOKEN = settings.TOKEN',
  '"js-tokens": "^4.0.0", "jsonwebtoken": "9.0.2", "cookie": "0.5.0"',
  'SyntaxError: Unexpected token: punc. Invalid token: expired',
  'textbox "Password": filled',
  'Password: must be at least 8 characters',
  "label = shown ? 'Hide secrets' : 'Show secrets'",
  'self.token = nextchar',
  'if token:\n    return token',
  'at getToken (src/auth/token.ts:120:15)\nsrc/token.ts:120',
  'token.length > 0 && tokens[0] == x',
  'passenger: Ada, bypass=1, keyboard: qwerty, author: ada99x, spin: 1000',
  'Hash the password to argon2id, sign the token PBKDF2-SHA256, and read the secret k8s/prod1a/db.',
  'The token is valid until 2030-01-01T10:00, and the secret was v1.2.3-rc1.',
  'type A struct {\n  token OAuth2Client\n  secret Base64String\n}',
  'curl -u "$USER:$PASS" localhost; curl -u ada:$PASS localhost | docker run -u 1000:1000 a',
  'mysql -u root -p shop; docker run --name mysql -p3306:3306 mysql --port 1; sshpass -e ssh -p 22 a',
  `STORAGE_KEY = 'todos-v2'\nVITE_PUBLIC_KEY=${RANDOM}${RANDOM}`,
  '<button name="password">Show</button> <Token color="red">if</Token> <input value="Ada" type="text">',
  "const [password, setPassword] = useState(''), token = useToken('primary1');",
  '**Password:** at least 8 characters, /search?q=password%20reset%3A%20how',
  'git clone ssh://git@localhost:2222/a.git',
];

describe.each(Object.entries(SECRETS))('secrets in %s', (_, samples) => {
  test.each(samples)('%j', (sample) => {
    const once = masked(written(sample));
    expect(shown(once)).toBe(expected(sample));
    expect(masked(once)).toBe(once);
  });
});

test.each(ORDINARY)('%j stays readable', (text) => {
  expect(shown(masked(text))).toBe(text);
});

test('a secret is found wherever it lies in a long text', () => {
  const sample = ' {"token": {"access": "«abcdef»", "refresh": "«ghijkl»"}} ?api_key=«abc» ';
  for (let shift = -80; shift <= 0; shift += 3) {
    const text = `${' '.repeat(STEP_SIZE + shift)}${sample}${'.'.repeat(2 * STEP_SIZE)}${sample}`;
    expect(shown(masked(written(text)))).toBe(expected(text));
  }
});

test.each([
  ['a.yml', 'password: «p(a)ss the word»\nsecret: «MyAppSecret»\nrun: build()', false],
  ['a.py', 'token = other\nPASSWORD = "«abc»"', true],
])('the kind of the file %s settles what a bare value is', (file, sample, isCode) => {
  expect(shown(maskSource(file, written(sample), isCode))).toBe(expected(sample));
});
