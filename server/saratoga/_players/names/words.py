"""What the published word lists lack, and what they have that a name may well contain."""

# Listed as rude in some language, and yet a person's name, a place, or an everyday word.
HARMLESS = """
    bareback bastardized bastinado bimbos busty cornhole damn goddamn domination escort eunuch guro
    hardcore hooker hoe honkey intercourse lolita lmfao omfg playboy poon santorum scat shota
    shrimping simp skeet snatch snowballing spunk swinger threesome tushy twinkie undressing xxx
    girlon girlontop tiedup bigblack tastemy hotcarl mrhands taintedlove lemonparty jellydonut
    babeland dommes fingering cumming pegging suck sucks abo abeed boonga felch ecchi rimming
    humping smut

    bimbo bonze bratze fratze fick ische kimme lümmel mufti nackt popel poppen rosette schiesser
    schabracke vögeln reudig asesinato asno concha drogas heroína infierno maciza maldito marica
    martillo orina trio verga ramera pinche baiser bander bite bitte bosser bourré bourrée cailler
    chatte conne drague folle gerbe gerber gueule meuf pédale péter pipi ramoner tanche teuf trique
    veuve zizi aborto amador aranha ariano bissexual homosexual heterosexual lésbica burro cerveja
    comer cona consolo corno gozar inferno mama pinto saco torneira veado xana bosta frangoassado
    balle battere belino biga bagnarsi brinca busone cadavere cagna cammello cappella carciofo
    carità casci checca chiappa ciospo cozza duro fava fica finocchio goldone grilletto guanto
    lumaca manico mannaggia mona monta montare mussa nudo palle patacca pesce picio pipa pisello
    pistola pompa porca potta quaglia regina sbattere sega soccia sorca spagnola tirare topa troia
    uccello vacca vangare venire bagassa anale anita asbak balen bekken beurt dombo eikel flikken
    griet johny kanen knor matje muts naaien nicht paal palen poot schatje spuiten standje stootje
    teef toeter watje wippen zaadje buffelen lummel jajco jajko jajo jajeczko kutas suka dmuchać
    kokot kunda flundra šulin petuh uboy aand aandu chakke chinki choochi gasti gashti ghassa hawas
    hijra kamine kutta loda lodu lund maal pataka patakha raand randi saala suar tatte tatti chod
    chut brutta hård moona moonar mutta olla pippa pitt satan skita stake subba tusan luder lort
    pikk kuker haahka hitto jätkä kulli kusi kusta lahtari molo muna naida palli pallit panna pano
    paska pehko piru pipari reikä reva tavara toosa viiksi nekru barom barmok buksza fing franc
    marha pele pelék pina pofa figa kloten kont reet padlo

    бардак бугор голый мент фига хапать хрен офигеть муда манда
    نيك ناك علق خول زان سادي سادى حمام متع جوزي مراتي مراتى مرات ورا شعر اركب فرس جاد واقف لبن
    محروم سلب عايز تعبان اقعد اندر بوكسر بتاع نكته كيشن مبادل بيضان لبوة لبوه جنس sharma nayak
    منی سوپر داف حشر لاشی کوس 노모 유모 고자 호로 야사 자위 망가 애자 กะปิ
    いたずら ウェブカメラ エスコート カント ディック ファンタジー フック ラバー ローター スリット
    スラット フィスト ハードコア ラティーナ ユダヤ人 プレイボーイ ロリータ 支配 人種 誘惑
    幼児 女王様 両刀 噴出 九游 刚度 成人 激情 祖宗 老二 老母 肥西 靠背 花柳 私服
"""

# Missing from the lists.
ALSO_RUDE = """
    arsehole azz bellend biatch bytch dickhead fcuk fck fggt fuc fukk fux gook jackoff kkk
    killyourself kock kunt kys knobhead nazi niga nigg nigguh nigglet negroes nutsack paedo paki
    pedo phuk pikey poofter scrotum shyt siegheil skank smegma spaz testicle wanking wog fuxk
    whitepride gasthejews killjews boobies niqqa niqqer
"""

# These count inside other words too. So does any English entry of `LONG_ENOUGH` letters.
STEMS = """
    fuck fcuk phuck cunt shit bitch biatch nigger nigga faggot fagot whore slut twat wanker penis
    vagina dildo jizz porn pussy asshole hitler retard orgasm bastard bollock blowjob handjob hentai
    incest rapist asshat boobs bdsm cocksuck dickhead
"""
LONG_ENOUGH = 7

# Parts of real names and words in which a stem means nothing.
INNOCENT_PARTS = """
    scunthorpe penistone peniston shita shito shitu shiti shitsu shitr shitl shiit shitz kshit rshit
    ashit ishit ushit oshit therapist trapist rapista pornp pornt pornc porns pornr pornn pornw
    pornk pornm pornl porni aporn iporn nporn mporn eporn uporn tporn gporn sporn slutsk slutz sluta
    slute twater twatt twatc blatch swanker retardan bastardi fagott whitler niggar chentai winces
    princes vinces dildor pussyc pussyfoot whittler pennis þorn rpenis porna porne
"""
# Whole words and phrases that only look like a listed one.
INNOCENT_NAMES = """
    van-dyke de-cock maine-coon carrie-coon rio-negro ana-l ana-1 tiit tiits annal annals annus atit
    bonner rappe kikke pakki laarse nazli shiite therapist uranus therapists trappist aspic rapping
    blue-tit blue-tits great-tit cum-laude tit-for-tat coon-rapids kuntz ashit
"""
# Rude alone, but part of a real name beside another word, unless that is one of the `COMPANIONS`.
NAMESAKES = "dick dicks butt semen kock boner fuc"

# What is run together with a rude word, before or after it.
COMPANIONS = """
    my your ur the mr mrs xx xxx big huge tiny small little lil fat hairy dirty filthy stupid dumb
    wet hot sexy gay black white smelly ugly giant super mega ultra epic holy bad nice long hard
    suck sucks sucker sucking lick licker eat eater eats kiss kill love loves lover ilove ilike
    ihate hate head face hole bag wad weed wipe hat cheese breath juice lips brain master slayer
    lord god boy boi girl gamer monster hunter destroyer muncher rider party time off you me lol
    bull horse dog jack piece of
"""
ONLY_BEFORE = "a x im ima"
ONLY_AFTER = "s z x man king star hub"
