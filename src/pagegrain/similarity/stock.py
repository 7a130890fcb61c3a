"""The words and colours that pages have in common without one being a copy of another."""

from pagegrain.similarity.wording import words_of

_SIGN_IN = """
a about access account accounts address admin agree all already an and any anyone app application are area
as at back be below by can cannot center centre change check click client code conditions confirm contact
continue cookie cookies copyright create credentials customer dashboard details did do does don e else email
en english enter error first for forget forgot forgotten free from get go has have having hello help here
hide home i id if in inc index into is it join keep language learn legal ll llc log logged login logo logon
lost ltd m mail main manage me member members mobile more my name need never new next no not notice now
number of on one online or our out page panel pass passcode password phone pin please policy portal privacy
proceed protected re recover register registration remember required reserved reset rights s secure security
see service services settings share show sign signed signin signing signup site sso start started stay
submit support system t terms that the this to trouble try untitled up us use user username using verify was
we web welcome will with yet you your
apple facebook github google linkedin microsoft twitter
anmelden anmeldung angemeldet benutzer benutzername bitte bei bleiben das datenschutz der die ein einloggen
hilfe ihr ihre impressum kein kennwort konto mit noch oder passwort registrieren sich sie und vergessen
weiter willkommen zurück
adresse aide bienvenue compte confidentialité connecter connectez connexion créer de identifiant la le les
moi mot ou oublié pas passe se souvenir un utilisateur votre vous à
acceder acceso ayuda bienvenido con contraseña correo crear cuenta el electrónico entrar ingresar inicia
iniciar inicio o olvidaste olvidado privacidad recordarme regístrate sesión su tienes tu una usuario y
acessar bem cadastre conta criar esqueceu esqueci lembrar minha não senha sua usuário vindo
accedi accesso benvenuto dimenticata hai il nome registrati ricordami utente
aanmelden gebruikersnaam inloggen je uw vergeten wachtwoord welkom
hasła hasło konta logowanie nie pamiętasz się zaloguj
giriş kullanıcı adı şifre şifremi unuttum yap
в войти вход добро забыли запомнить имя логин меня пароль пожаловать пользователя почта регистрация
登录 登入 登錄 密码 密碼 账号 账户 帳號 用户名 忘记 忘記 注册 註冊 邮箱 手机 欢迎 记住我
ログイン サインイン パスワード メールアドレス ユーザー名 をお忘れですか 新規登録
로그인 비밀번호 아이디 이메일 찾기 회원가입
"""
STOCK_WORDS = frozenset(words_of(_SIGN_IN))

# A browser's links, and the buttons of Bootstrap, Tailwind CSS and Material UI as they come.
STOCK_COLOURS = [
    tuple(bytes.fromhex(colour))
    for colour in (
        *("0000ee", "551a8b"),
        *("337ab7", "007bff", "0d6efd"),
        *("3b82f6", "2563eb", "6366f1", "4f46e5"),
        *("1976d2", "3f51b5"),
    )
]
