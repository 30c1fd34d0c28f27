import { encode, fenced, values } from './values.js';

const armour = (edge, label) => `-----${edge} ${label}-----`;
const PRIVATE = ['PRIVATE', 'KEY'].join(' ');
const webToken = (claims, signature) =>
  [encode('{"alg":"HS256"}', 'base64url'), encode(JSON.stringify(claims), 'base64url'), signature].join('.');

/** Pairs of a text, in which § stands for the secret, and the secret as written. */
export function secrets(seed) {
  const { mixed, hex, digits, word, lower, letters, upper, urlSafe, base64, uuid, chosen, marked } = values(seed);
  const each = (make, texts) => texts.map((text) => [text, make()]);
  const body = (lineBreak) => [base64(64), base64(64), base64(10) + '=='].join(lineBreak);
  const pem = (lineBreak) => [armour('BEGIN', `RSA ${PRIVATE}`), '§', armour('END', `RSA ${PRIVATE}`)].join(lineBreak);
  return {
    tokens: [
      ...[
        'ghp_' + mixed(36),
        'ghp\\_' + mixed(36),
        'ghp&#95;' + mixed(36),
        'glpat-' + urlSafe(20),
        'sk-ant-api03-' + urlSafe(95),
        'sk-' + hex(32),
        'sk-0000' + hex(28),
        'hf_' + letters(34),
        'AKIA' + upper(16),
        'LTAI' + mixed(20),
        `xoxb-${digits(12)}-${digits(13)}-${mixed(24)}`,
        `SG.${urlSafe(22)}.${urlSafe(43)}`,
        `${digits(10)}:AA${urlSafe(33)}`,
        `${hex(32)}-us14`,
        `${hex(32)}.${mixed(16)}`,
        `M${mixed(25)}.${urlSafe(6)}.${urlSafe(38)}`,
        'acme_live_' + mixed(24),
        'zork_' + mixed(40),
        webToken({ sub: uuid() }, urlSafe(43)),
        encode(`postgres://app:${chosen()}@db.corp.test/app`),
      ].map((token) => ['It ran with §.', token]),
      ...each(() => 'ghp_' + mixed(36), ['目前用§，下周换。', '**§**', '|a|§|', '<!--§-->', 'GH=§']),
    ],
    'private keys': [
      [pem('\n'), body('\n')],
      [pem('\n> '), body('\n> ')],
      [pem('\\n'), body('\\n')],
      [pem(' '), body(' ')],
      [`${armour('BEGIN', PRIVATE)}\n§\nThe rest is lost.`, base64(64)],
      [`${armour('BEGIN', `PGP ${PRIVATE} BLOCK`)}\nVersion: 2\n\n§\n`, `${body('\n')}\n=${mixed(4)}`],
      ['Private-Lines: 3\n§\nPrivate-MAC: 0', body('\n')],
      ['§', 'MHcCAQEEI' + body('\n')],
      ['client-key-data: §', encode(pem('\n').replace('§', body('\n')))],
    ],
    addresses: [
      ['https://api.render.com/deploy/srv-c4n8?key=§', mixed(10) + digits(1)],
      ...each(chosen, [
        'mysql://app:§@db.corp.test:3306/shop',
        'app:§@tcp(db:3306)/shop',
        'jdbc:oracle:thin:app/§@db.corp.test:1521/x',
        'jdbc:mysql://db/shop?user=app&password=§&useSSL=true',
        'Server=db;User Id=sa;Password=§;Encrypt=True',
        'Server=db;Password=§;Initial Catalog=shop',
        'db.corp.test:5432:shop:app:§',
      ]),
      ...each(
        () => mixed(32),
        [
          'https://§@git.corp.test/a.git',
          'https://hooks.slack.com/services/T01/B02/§',
          'https://discord.com/api/webhooks/81/§',
          'https://files.corp.test/a.zip?se=2027&sig=§&sp=r',
          'https://api.corp.test/v1?api_key=§&page=2',
        ],
      ),
    ],
    'headers and commands': [
      ['Authorization: Basic §', encode(`ops:${chosen()}`)],
      ['{"auth": "§"}', encode(`ops:${chosen()}`)],
      ...each(
        () => hex(40),
        ['Authorization: Token §', '-H "PRIVATE-TOKEN: §"', 'Cookie: theme=dark; who=§; a=b', 'tool --api-key § run'],
      ),
      ...each(chosen, [
        'mysql -uroot -p§ shop',
        'redis-cli -h cache -a § ping',
        "curl -s \\\n  -u 'ops:§' https://ci.corp.test",
        'sqlcmd -S db -U sa -P "§"',
        'echo § | docker login -u ci --password-stdin',
        'keytool -list -storepass § -v',
        'htpasswd -bc users ops §',
        'sqlplus app/§@orcl',
        'requests.get(url, auth=("ops", "§"))',
      ]),
    ],
    assignments: [
      ...each(marked, [
        'DB_PASSWORD=§',
        'dbpassword = "§"',
        'SMTP_PASS=§ npm start',
        'PASSWORD_GRAFANA=§',
        '{\\"password\\":\\"§\\"}',
        '<password>§</password>',
        '<add key="DbPassword" value="§" />',
        '- name: DB_PASSWORD\n  value: §',
        "define('DB_PASSWORD', '§');",
        "CREATE USER app IDENTIFIED BY '§';",
        'machine corp.test login ops password §',
        'password: str = "§"',
      ]),
      ...each(
        () => hex(32),
        ['MAPS_KEY=§', 'SECRET_KEY_BASE=§', '//registry.corp.test/:_authToken=§', 'token: >-\n  §'],
      ),
      ['<password>§</password>', '@' + word() + digits(4)],
      ['API_TOKEN=§', mixed(700)],
      ['password: "§"', `${word()} ${word()} ${word()} ${digits(2)}!`],
      ['SMTP password: §', [4, 4, 4, 4].map(lower).join(' ')],
      ['Mnemonic: §', 'gravity machine north sort system female filter attitude volume fold club stay'],
    ],
    sentences: [
      ...each(chosen, [
        'The password for the staging database is §.',
        'Log in as qa@corp.test / § (all roles).',
        'Sign in as ops with § first.',
        'Use § as the password.',
        'Grafana (password §) is up.',
        '**Password (staging):** `§`',
        `The root password is:\n\n${fenced('§')}`,
        '### Password\n\n§',
        '数据库密码已改为§，请更新。',
        '資料庫密碼：「§」',
        '账号/密码：admin/§',
        'パスワードを§に変更しました。',
        '| Host | Password | Note |\n|---|---|---|\n|db|§|new|',
        '| Site | Login |\n| - | - |\n| shop | ops / § |',
        '| Password | § |',
      ]),
      ...each(
        () => word() + digits(4),
        [
          'The wifi password is §.',
          '密码§',
          'pw: §',
          '密码设置成了「§」',
          '解压密码为“§”',
          'パスワードは『§』です',
          '【パスワード】§',
          'The password is “§”.',
          '`§` is the sudo password on the runner.',
          'Use § as the password.',
          '用 § 作为密码',
        ],
      ),
      ...each(() => digits(7), ['支付密码 §', '账号 ops 密码§，别外传', 'Unzip it with password §.']),
      ['邮箱授权码 §', 'qzkx' + lower(8) + 'vjwq'],
      ['The passphrase for the deploy key is "§".', 'velvet otter climbs granite'],
      ['The app password is §.', ['qzkx', lower(4), lower(4), 'vjwq'].join(' ')],
      ...each(
        () => 'gravity machine north sort system female filter attitude volume fold club stay',
        ['The seed phrase is §.', '助记词是 §'],
      ),
      ...each(
        () => mixed(32),
        ['I rotated the token, and § works.', 'The key for Maps is §.', 'アクセストークンは § です。'],
      ),
      ['PIN: §', digits(4)],
    ],
  };
}

/** Texts that hold no secret. */
export function lookAlikes(seed) {
  const { mixed, hex, base64, uuid, urlSafe } = values(seed);
  return {
    identifiers: [
      `Fixed the token refresh in ${hex(40)}.`,
      `The password fix is ${hex(7)}.`,
      `auth: ${hex(40)}`,
      `Cache key: ${hex(32)}`,
      `key: deps-linux-${hex(16)}`,
      `API key ID: ${uuid()}`,
      `Token hash: ${hex(64)}`,
      `Token: 0x${hex(40)}`,
      `nextPageToken=${mixed(32)}`,
      `The user is cus_${mixed(14)}.`,
      `Checkout cs_test_${mixed(58)} failed.`,
      `password: $2b$10$${mixed(53)}`,
      `密码重置的提交是 ${hex(40)}`,
    ],
    references: [
      'password: ${DB_PASSWORD:-local1}',
      'password = os.environ["DB_PASSWORD2"]',
      'token = settings.oauth2.accessToken',
      'password: prod-db-password-v2',
      'password: /run/secrets/db2',
      `postgresql://postgres.${hex(20)}:<DB_PASSWORD>@db.corp.test/app`,
      'Password: ask ops@corp.test',
      'DB_PASSWORD=\nS3_BUCKET=Uploads2024',
      'docker run --name mysql -p3306:3306 mysql:8',
    ],
    'stand-ins': [
      'password: [redacted]',
      `password: ${'\uFDD0'.repeat(12)}`,
      'password: <at least 12 characters>',
      'password: YourPassword123!',
      'mongodb+srv://<user>:<password>@cluster0.mongodb.net',
      'app:<password>@tcp(db1:3306)/shop',
      'postgres://postgres:postgres@localhost:5432/app',
      'admin / admin123',
      `Authorization: Basic ${encode('user:password')}`,
      'ghp_' + '1234567890abcdefghij'.repeat(2),
      `token: ${mixed(8)}...${mixed(4)}`,
      webToken({ sub: '1234567890' }, urlSafe(43)),
    ],
    talk: [
      'The password is argon2id-hashed.',
      'password: "must be at least 8 characters"',
      'Password: same-as-staging',
      'Password: 12-character minimum',
      'The password bug is PROJ-4821, fixed with bcrypt@5.1.0.',
      'Tests pass: 120/120',
      'Get the password from server01.',
      'Ask maria2024 for the password.',
      '`release2025` is the password reset branch.',
      'The passphrase is kept offline somewhere safe.',
      'The password is very long this time.',
      '密码 600000 次迭代',
      '密码改成了「Argon2id」',
      'Login: OAuth2 / OIDC',
      '| DB_PASSWORD | PostgreSQLのパスワード |',
      '| Password | Status |\n|---|---|\n| rotated | 2026-01-02 |',
    ],
    'public values': [
      `NEXT_PUBLIC_MAPS_KEY=${mixed(32)}`,
      `token: pk_live_${mixed(40)}`,
      `SUPABASE_KEY=${webToken({ role: 'anon' }, urlSafe(43))}`,
      `https://${hex(32)}@o1.ingest.sentry.io/42`,
      `Deploy key: ssh-rsa AAAAB3NzaC1yc2E${base64(200)}`,
      [armour('BEGIN', 'CERTIFICATE'), base64(64), base64(64), armour('END', 'CERTIFICATE')].join('\n'),
    ],
  };
}
