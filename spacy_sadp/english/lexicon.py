"""The word lists behind the tokenizer's rules, in lower case."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These keep their hyphen: e-mail, non-stop.
PREFIXES = _words("""
    anti arch bi co counter cross cyber de e eco ex extra geo hyper infra inter intra macro mega meta micro
    mid mini mis multi neo non over pan para peri poly post pre pro proto pseudo psycho quasi re semi socio
    sub super supra trans tri ultra un uni
""")
SUFFIXES = _words("esque ette ish ism itis wise")

# These leave the number they follow: 5|kg, 7|pm.
UNITS = _words("""
    am pm bn mn mm cm km nm µm μm um in ft yd mi kg mg µg μg mcg lb lbs oz ml cl dl cc gal pt qt ms ns sec
    min hr hrs wk wks mo yr yrs day mph kph kmh rpm mpg fps bps dpi px psi hp hz khz mhz ghz kb mb gb tb kib
    mib gib kw mw gw kwh kv mv ma mah db cal kj mol ppm kpa mpa sq ha usd eur gbp bc ad bce ce
""")
# These may also take a metric prefix, and count only in this case: 50|µl, 3|kDa, 100|Mbps.
METRIC_PREFIXES = "fpnµμumcdhkKMGTP"
METRIC_UNITS = _words("""
    m g l L s sec t M N Nm J W Wh Wp V VA A Ah F H S T Hz hz Pa bar Ω \u2126 ohm mol Osm Eq U IU Da eV cal
    Gy Sv Bq Ci lm lx cd rad bp nt b B iB bit bits byte bps Bps px FLOPS
""")
# The same, but with no prefix.
PLAIN_UNITS = _words("""
    Å \u212b Ω \u2126 IU Da eV Pa Gy Sv Bq Wh Ah VA bar atm psi mmHg bp nt ppb ppt dBm dBA lm lx cd bit Bps
    BTU Btu bhp bpm kn kt kts nmi tsp gsm pcs pc
""")
# Single letters count only in these cases: 5g is a weight, 5G a name.
UNIT_LETTERS = "bcfghklmptvwxCFKLMVW"

# These are followed by a name or an example, so their period hardly ever ends a sentence.
LEADING_ABBREVIATIONS = _words("""
    mr mrs ms mx messrs mme mlle dr drs prof profs rev fr hon pres gov sen sens supt insp lt col capt cpt
    cmdr sgt cpl pvt maj brig adm mt vs v cf viz eg ie ps e.g i.e approx attn esp incl excl p.s a.k.a
""")
ABBREVIATIONS = _words("""
    etc inc corp co cos ltd llc bros jr sr esq st ste ave blvd rd hwy ln ft sq bldg dept depts univ assn
    assoc asst atty govt intl natl mfg mgr misc mins jan feb apr jun jul aug sep sept oct nov dec tue tues
    thu thur thurs fri vol vols pp eq eqs eqn ch chap ibid seq cit et eds tel ext ph pkwy yr yrs hr hrs lb
    lbs oz tsp tbsp avg resp spp cir ct supp ala ariz calif colo conn fla ga kan ky md mich minn neb nev okla
    tenn va vt wis wyo
""")
# These are also ordinary words, or symbols that take no period. The word after them decides.
NUMBERED_ABBREVIATIONS = _words("""
    no nos fig figs art arts sec secs sect para paras ref refs tab ex ed op ver pg ca est mar mon wed sat
    sun apt rm pt app stat reg min max
""")
AMBIGUOUS_TITLES = _words("gen rep reps det amb")
AMBIGUOUS_STATES = _words("mass ill miss wash ore del ark pa la mo ind mont")

# Capitalized after an abbreviation, these open a sentence far more often than they continue a name.
SENTENCE_OPENERS = _words("""
    a an the this that these those there here i you he she it we they my your his her its our their and but
    or so yet if when while as after although because however also then now in on at for with what who why
    how where which is are was were do does did can could would please thanks thank let some many all no not
""")

# Spellings that hold several words, cut at the bar. Those that are also common words (its, ill, lets, were)
# are left out.
FUSED = _words("""
    can|not gon|na wan|na got|ta out|ta ought|a lem|me gim|me du|n|no c'm|on 't|is 't|was y'|know do|nt
    does|nt did|nt ca|nt wo|nt ai|nt is|nt are|nt was|nt were|nt has|nt have|nt had|nt could|nt would|nt
    should|nt must|nt need|nt i|m i|ve you|re you|ve you|ll you|d they|re they|ve they|ll they|d we|ve it|ll
    he|s she|s that|s what|s there|s here|s where|s who|s else|s could|ve would|ve should|ve must|ve
    might|ve
""")

# An apostrophe beside these marks dropped letters and is no quotation mark.
CLIPPED_AT_START = _words("em til till cause cos cuz bout")
CLIPPED_AT_END = _words("""
    ol bein callin chillin comin cookin cryin darlin doin drinkin drivin eatin feelin fishin fixin freakin
    friggin fuckin gettin givin goin hangin havin keepin kickin kiddin leavin livin lookin lovin lyin makin
    mornin movin nothin playin rockin rollin runnin sayin seein singin sittin sleepin somethin standin takin
    talkin tellin thinkin tryin waitin walkin watchin workin
""")

# Endings of host and file names. Those that are English words (.in, .it, .me) are left out, because a
# missing space after a period is more common.
NAME_ENDINGS = _words("""
    com org net edu gov mil int info biz io ai dev app tv uk ca au nz ie de fr es nl ch se dk fi pl ru cn jp
    kr br mx za eu ly doc docx xls xlsx ppt pptx pdf txt rtf csv tsv json xml yaml yml toml cfg ini md htm
    html php asp aspx js css py cpp sh exe dll zip gz tar jpg jpeg png gif svg bmp tif mp3 mp4 wav avi mov
    url
""")
