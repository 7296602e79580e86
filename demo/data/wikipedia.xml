<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <siteinfo>
    <sitename>Demo Encyclopedia</sitename>
    <base>https://en.wikipedia.org/wiki/Main_Page</base>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="6" case="first-letter">File</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>United Kingdom</title><ns>0</ns><id>1</id>
    <revision><text xml:space="preserve">{{About|the country|the album|United Kingdom (album)}}
{{Infobox country
| capital = [[London]]
| continent = [[Europe]]
| language = [[English language|English]]
| currency = Pound sterling
}}
The '''United Kingdom''' ('''UK''') is a country in north-western [[Europe]], made up of [[England]], [[Scotland]], [[Wales]] and Northern Ireland. Its capital is [[London]], where the [[Parliament of the United Kingdom|Parliament]] sits. The [[Channel Tunnel]] joins it to [[France]]. It is a founding member of [[NATO]], and left the [[European Union]] in 2020.

[[Category:Countries in Europe]]</text></revision>
  </page>
  <page>
    <title>France</title><ns>0</ns><id>2</id>
    <revision><text xml:space="preserve">{{Infobox country
| capital = [[Paris]]
| continent = [[Europe]]
| language = [[French language|French]]
| currency = [[Euro]]
}}
'''France''' is a country in western [[Europe]] and a founding member of the [[European Union]] and [[NATO]]. Its capital is [[Paris]]. Its neighbours include [[Germany]], [[Switzerland]], [[Italy]] and [[Spain]], and the [[United Kingdom]] lies across the English Channel.

[[Category:Countries in Europe]]</text></revision>
  </page>
  <page>
    <title>Germany</title><ns>0</ns><id>3</id>
    <revision><text xml:space="preserve">{{Infobox country
| capital = [[Berlin]]
| continent = [[Europe]]
| language = [[German language|German]]
| currency = [[Euro]]
}}
'''Germany''' is a country in central [[Europe]] and the most populous member of the [[European Union]]. Its capital is [[Berlin]]. It borders [[Denmark]] to the north, [[France]] to the west and [[Switzerland]] to the south.

[[Category:Countries in Europe]]</text></revision>
  </page>
  <page>
    <title>Italy</title><ns>0</ns><id>4</id>
    <revision><text xml:space="preserve">{{Infobox country
| capital = [[Rome]]
| continent = [[Europe]]
| language = Italian
| currency = [[Euro]]
}}
'''Italy''' is a country in southern [[Europe]] and a founding member of the [[European Union]]. Its capital is [[Rome]]. The [[Alps]] divide it from [[France]] and [[Switzerland]].

[[Category:Countries in Europe]]</text></revision>
  </page>
  <page>
    <title>Spain</title><ns>0</ns><id>5</id>
    <revision><text xml:space="preserve">{{Infobox country
| capital = [[Madrid]]
| continent = [[Europe]]
| language = Spanish
| currency = [[Euro]]
}}
'''Spain''' is a country in south-western [[Europe]] and a member of the [[European Union]] and [[NATO]]. Its capital is [[Madrid]]. The Pyrenees divide it from [[France]].

[[Category:Countries in Europe]]</text></revision>
  </page>
  <page>
    <title>Switzerland</title><ns>0</ns><id>6</id>
    <revision><text xml:space="preserve">{{Infobox country
| capital = [[Bern]]
| continent = [[Europe]]
| language = [[German language|German]], [[French language|French]], Italian, Romansh
| currency = Swiss franc
}}
'''Switzerland''' is a landlocked country in central [[Europe]], whose government sits in [[Bern]]. Its neighbours include [[France]], [[Germany]] and [[Italy]], and the [[Alps]] cover much of it.

[[Category:Countries in Europe]]</text></revision>
  </page>
  <page>
    <title>Denmark</title><ns>0</ns><id>7</id>
    <revision><text xml:space="preserve">{{Infobox country
| capital = [[Copenhagen]]
| continent = [[Europe]]
| legislature = [[Folketing]]
| language = Danish
| currency = Danish krone
}}
'''Denmark''' is a country in [[Scandinavia]] and a member of the [[European Union]] and [[NATO]]. Its capital is [[Copenhagen]] and its parliament the [[Folketing]]. It borders [[Germany]], and the [[Øresund Bridge]] joins it to [[Sweden]].

[[Category:Countries in Europe]]</text></revision>
  </page>
  <page>
    <title>Sweden</title><ns>0</ns><id>8</id>
    <revision><text xml:space="preserve">{{Infobox country
| capital = [[Stockholm]]
| continent = [[Europe]]
| legislature = [[Riksdag]]
| language = Swedish
| currency = Swedish krona
}}
'''Sweden''' is a country in [[Scandinavia]] and a member of the [[European Union]]. Its capital is [[Stockholm]] and its parliament the [[Riksdag]]. It borders [[Norway]] and Finland, and the [[Øresund Bridge]] joins it to [[Denmark]].

[[Category:Countries in Europe]]</text></revision>
  </page>
  <page>
    <title>Norway</title><ns>0</ns><id>9</id>
    <revision><text xml:space="preserve">{{Infobox country
| capital = [[Oslo]]
| continent = [[Europe]]
| language = Norwegian
| currency = Norwegian krone
}}
'''Norway''' is a country in [[Scandinavia]] and a founding member of [[NATO]]. Its capital is [[Oslo]]. It was in a union with [[Denmark]] until 1814, and then with [[Sweden]] until 1905.

[[Category:Countries in Europe]]</text></revision>
  </page>
  <page>
    <title>United States</title><ns>0</ns><id>10</id>
    <revision><text xml:space="preserve">{{Infobox country
| capital = [[Washington, D.C.]]
| language = [[English language|English]]
| currency = United States dollar
}}
The '''United States''' is a country in North America, south of [[Canada]]. Its fifty states include [[California]], [[Illinois]], [[Missouri]] and [[Kansas]]. Its capital is [[Washington, D.C.]] and its largest city [[New York City]].

[[Category:Countries in North America]]</text></revision>
  </page>
  <page>
    <title>Canada</title><ns>0</ns><id>11</id>
    <revision><text xml:space="preserve">{{Infobox country
| capital = [[Ottawa]]
| language = [[English language|English]], [[French language|French]]
| currency = Canadian dollar
}}
'''Canada''' is a country in North America, north of the [[United States]]. Its capital is [[Ottawa]], in the province of [[Ontario]]. It has the same monarch as the [[United Kingdom]].

[[Category:Countries in North America]]</text></revision>
  </page>
  <page>
    <title>India</title><ns>0</ns><id>12</id>
    <revision><text xml:space="preserve">{{Infobox country
| capital = [[New Delhi]]
| currency = Indian rupee
}}
'''India''' is a country in South Asia. Its capital is [[New Delhi]]. It became independent of the [[United Kingdom]] in 1947.

[[Category:Countries in Asia]]</text></revision>
  </page>
  <page>
    <title>Afghanistan</title><ns>0</ns><id>13</id>
    <revision><text xml:space="preserve">{{Infobox country
| capital = Kabul
| currency = Afghani
}}
'''Afghanistan''' is a landlocked country in Asia. In the 19th century the [[United Kingdom]] fought two wars there, with armies sent from [[India]].

[[Category:Countries in Asia]]</text></revision>
  </page>
  <page>
    <title>England</title><ns>0</ns><id>14</id>
    <revision><text xml:space="preserve">{{Infobox region
| country = [[United Kingdom]]
| capital = [[London]]
}}
'''England''' is the largest country of the [[United Kingdom]]. It borders [[Scotland]] and [[Wales]], and its capital is [[London]]. [[Devon]] and [[Cornwall]] are its south-westernmost counties.

[[Category:Countries of the United Kingdom]]</text></revision>
  </page>
  <page>
    <title>Scotland</title><ns>0</ns><id>15</id>
    <revision><text xml:space="preserve">{{Infobox region
| country = [[United Kingdom]]
| capital = [[Edinburgh]]
}}
'''Scotland''' is the northernmost country of the [[United Kingdom]]. It borders [[England]], and its capital is [[Edinburgh]].

[[Category:Countries of the United Kingdom]]</text></revision>
  </page>
  <page>
    <title>Wales</title><ns>0</ns><id>16</id>
    <revision><text xml:space="preserve">{{Infobox region
| country = [[United Kingdom]]
| capital = Cardiff
}}
'''Wales''' is a country of the [[United Kingdom]], west of [[England]]. Its medieval poems hold some of the earliest mentions of [[King Arthur]].

[[Category:Countries of the United Kingdom]]</text></revision>
  </page>
  <page>
    <title>Cornwall</title><ns>0</ns><id>17</id>
    <revision><text xml:space="preserve">{{Infobox region
| country = [[United Kingdom]]
| part_of = [[England]]
}}
'''Cornwall''' is a county at the south-western tip of [[England]], next to [[Devon]]. The ruins of [[Tintagel Castle]] stand on its north coast.

[[Category:Counties of England]]</text></revision>
  </page>
  <page>
    <title>Devon</title><ns>0</ns><id>18</id>
    <revision><text xml:space="preserve">{{Infobox region
| country = [[United Kingdom]]
| part_of = [[England]]
}}
'''Devon''' is a county in south-western [[England]], east of [[Cornwall]]. [[Dartmoor]] lies within it.

[[Category:Counties of England]]</text></revision>
  </page>
  <page>
    <title>Dartmoor</title><ns>0</ns><id>19</id>
    <revision><text xml:space="preserve">'''Dartmoor''' is an upland of granite and peat bog in [[Devon]], [[England]], and has been a national park since 1951. It is the setting of ''[[The Hound of the Baskervilles]]''.

[[Category:Landforms of Europe]]</text></revision>
  </page>
  <page>
    <title>Tintagel Castle</title><ns>0</ns><id>20</id>
    <revision><text xml:space="preserve">'''Tintagel Castle''' is a ruined castle of the 13th century on the coast of [[Cornwall]]. [[Geoffrey of Monmouth]] had earlier named the headland as the place where [[King Arthur]] was conceived.

[[Category:Buildings and structures]]</text></revision>
  </page>
  <page>
    <title>Europe</title><ns>0</ns><id>21</id>
    <revision><text xml:space="preserve">'''Europe''' is a continent. Its countries include [[France]], [[Germany]], [[Italy]], [[Spain]], the [[United Kingdom]] and those of [[Scandinavia]]. Many belong to the [[European Union]].

[[Category:Continents]]</text></revision>
  </page>
  <page>
    <title>Scandinavia</title><ns>0</ns><id>22</id>
    <revision><text xml:space="preserve">'''Scandinavia''' is the part of northern [[Europe]] that holds [[Denmark]], [[Norway]] and [[Sweden]].

[[Category:Landforms of Europe]]</text></revision>
  </page>
  <page>
    <title>Alps</title><ns>0</ns><id>23</id>
    <revision><text xml:space="preserve">The '''Alps''' are a mountain range in [[Europe]] that crosses [[France]], [[Switzerland]], [[Italy]], [[Germany]] and four other countries.

[[Category:Landforms of Europe]]</text></revision>
  </page>
  <page>
    <title>European Union</title><ns>0</ns><id>24</id>
    <revision><text xml:space="preserve">{{Infobox organization
| founded = 1993
| currency = [[Euro]]
}}
The '''European Union''' ('''EU''') is a political and economic union of states in [[Europe]], among them [[France]], [[Germany]], [[Italy]], [[Spain]], [[Denmark]] and [[Sweden]]. The [[United Kingdom]] left it in 2020.

[[Category:International organizations]]</text></revision>
  </page>
  <page>
    <title>NATO</title><ns>0</ns><id>25</id>
    <revision><text xml:space="preserve">{{Infobox organization
| founded = 1949
}}
'''NATO''' is a military alliance whose founders include the [[United States]], [[Canada]], the [[United Kingdom]], [[France]], [[Italy]], [[Denmark]] and [[Norway]]. Its treaty was signed in [[Washington, D.C.|Washington]].

[[Category:International organizations]]</text></revision>
  </page>
  <page>
    <title>Euro</title><ns>0</ns><id>26</id>
    <revision><text xml:space="preserve">The '''euro''' is the currency of most members of the [[European Union]], including [[France]], [[Germany]], [[Italy]] and [[Spain]], but not [[Denmark]] or [[Sweden]].

[[Category:Currencies]]</text></revision>
  </page>
  <page>
    <title>English language</title><ns>0</ns><id>27</id>
    <revision><text xml:space="preserve">'''English''' is a Germanic language that arose in [[England]]. It is the main language of the [[United Kingdom]] and the [[United States]].

[[Category:Languages]]</text></revision>
  </page>
  <page>
    <title>French language</title><ns>0</ns><id>28</id>
    <revision><text xml:space="preserve">'''French''' is a Romance language, official in [[France]], [[Switzerland]], [[Canada]] and many other countries.

[[Category:Languages]]</text></revision>
  </page>
  <page>
    <title>German language</title><ns>0</ns><id>29</id>
    <revision><text xml:space="preserve">'''German''' is a Germanic language, and the most widely spoken one in [[Germany]] and [[Switzerland]].

[[Category:Languages]]</text></revision>
  </page>
  <page>
    <title>London</title><ns>0</ns><id>30</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[United Kingdom]]
| river = [[River Thames|Thames]]
}}
'''London''' is the capital and largest city of [[England]] and the [[United Kingdom]], on the [[River Thames]]. It is the seat of the government, the [[Parliament of the United Kingdom|Parliament]] and the [[Bank of England]]. The city is served by the [[London Underground]] and [[Heathrow Airport]], and [[Eurostar]] trains run from it to [[Paris]].

[[Category:Capitals in Europe]]</text></revision>
  </page>
  <page>
    <title>Paris</title><ns>0</ns><id>31</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[France]]
| river = Seine
}}
'''Paris''' is the capital and largest city of [[France]], on the Seine. [[Eurostar]] trains run from it to [[London]].

[[Category:Capitals in Europe]]</text></revision>
  </page>
  <page>
    <title>Berlin</title><ns>0</ns><id>32</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[Germany]]
| river = Spree
}}
'''Berlin''' is the capital and largest city of [[Germany]]. A wall divided it from 1961 to 1989.

[[Category:Capitals in Europe]]</text></revision>
  </page>
  <page>
    <title>Rome</title><ns>0</ns><id>33</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[Italy]]
| river = Tiber
}}
'''Rome''' is the capital and largest city of [[Italy]]. The treaty that led to the [[European Union]] was signed there in 1957.

[[Category:Capitals in Europe]]</text></revision>
  </page>
  <page>
    <title>Madrid</title><ns>0</ns><id>34</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[Spain]]
| river = Manzanares
}}
'''Madrid''' is the capital and largest city of [[Spain]].

[[Category:Capitals in Europe]]</text></revision>
  </page>
  <page>
    <title>Bern</title><ns>0</ns><id>35</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[Switzerland]]
| river = Aare
}}
'''Bern''' is the seat of the federal government of [[Switzerland]], north of the [[Alps]].

[[Category:Capitals in Europe]]</text></revision>
  </page>
  <page>
    <title>Copenhagen</title><ns>0</ns><id>36</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[Denmark]]
}}
'''Copenhagen''' is the capital and largest city of [[Denmark]], and the seat of the [[Folketing]]. The [[Øresund Bridge]] leads from it to [[Sweden]].

[[Category:Capitals in Europe]]</text></revision>
  </page>
  <page>
    <title>Stockholm</title><ns>0</ns><id>37</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[Sweden]]
}}
'''Stockholm''' is the capital and largest city of [[Sweden]], and the seat of the [[Riksdag]].

[[Category:Capitals in Europe]]</text></revision>
  </page>
  <page>
    <title>Oslo</title><ns>0</ns><id>38</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[Norway]]
}}
'''Oslo''', once called '''Christiania''', is the capital and largest city of [[Norway]].

[[Category:Capitals in Europe]]</text></revision>
  </page>
  <page>
    <title>Edinburgh</title><ns>0</ns><id>39</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[United Kingdom]]
}}
'''Edinburgh''' is the capital of [[Scotland]]. [[Arthur Conan Doyle]] was born there, and studied medicine at its university.

[[Category:Capitals in Europe]]</text></revision>
  </page>
  <page>
    <title>New Delhi</title><ns>0</ns><id>40</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[India]]
}}
'''New Delhi''' is the capital of [[India]]. It was inaugurated in 1931.

[[Category:Cities]]</text></revision>
  </page>
  <page>
    <title>Ottawa</title><ns>0</ns><id>41</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[Canada]]
| province = [[Ontario]]
}}
'''Ottawa''' is the capital of [[Canada]], in the east of [[Ontario]].

[[Category:Cities in Canada]]</text></revision>
  </page>
  <page>
    <title>Toronto</title><ns>0</ns><id>42</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[Canada]]
| province = [[Ontario]]
}}
'''Toronto''' is the largest city of [[Canada]] and the capital of [[Ontario]]. Highway 401 leads west from it to [[London, Ontario|London]].

[[Category:Cities in Canada]]</text></revision>
  </page>
  <page>
    <title>London, Ontario</title><ns>0</ns><id>43</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[Canada]]
| province = [[Ontario]]
}}
'''London''' is a city in south-western [[Ontario]], [[Canada]], between [[Toronto]] and Detroit. It was named after [[London]] in [[England]].

[[Category:Cities in Canada]]</text></revision>
  </page>
  <page>
    <title>Ontario</title><ns>0</ns><id>44</id>
    <revision><text xml:space="preserve">{{Infobox state
| country = [[Canada]]
| capital = [[Toronto]]
}}
'''Ontario''' is the most populous province of [[Canada]]. Its cities include [[Toronto]], [[Ottawa]] and [[London, Ontario|London]].

[[Category:Provinces of Canada]]</text></revision>
  </page>
  <page>
    <title>Washington, D.C.</title><ns>0</ns><id>45</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[United States]]
| river = Potomac
}}
'''Washington, D.C.''' is the capital of the [[United States]]. It belongs to no state.

[[Category:Cities in the United States]]</text></revision>
  </page>
  <page>
    <title>New York City</title><ns>0</ns><id>46</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[United States]]
| river = Hudson
}}
'''New York City''' is the largest city of the [[United States]], ahead of [[Los Angeles]] and [[Chicago]].

[[Category:Cities in the United States]]</text></revision>
  </page>
  <page>
    <title>Chicago</title><ns>0</ns><id>47</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[United States]]
| state = [[Illinois]]
}}
'''Chicago''' is the largest city of [[Illinois]], on Lake Michigan. ''[[The Wonderful Wizard of Oz]]'' was published there in 1900.

[[Category:Cities in the United States]]</text></revision>
  </page>
  <page>
    <title>San Francisco</title><ns>0</ns><id>48</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[United States]]
| state = [[California]]
}}
'''San Francisco''' is a city in northern [[California]], at the Golden Gate. An earthquake and fire destroyed most of it in 1906.

[[Category:Cities in the United States]]</text></revision>
  </page>
  <page>
    <title>Los Angeles</title><ns>0</ns><id>49</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[United States]]
| state = [[California]]
}}
'''Los Angeles''' is the largest city of [[California]], far to the south of [[San Francisco]], and the centre of the film industry of the [[United States]].

[[Category:Cities in the United States]]</text></revision>
  </page>
  <page>
    <title>Springfield, Illinois</title><ns>0</ns><id>50</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[United States]]
| state = [[Illinois]]
}}
'''Springfield''' is the capital of [[Illinois]], south-west of [[Chicago]]. Abraham Lincoln lived there until he left for [[Washington, D.C.|Washington]] in 1861.

[[Category:Cities in the United States]]</text></revision>
  </page>
  <page>
    <title>Springfield, Missouri</title><ns>0</ns><id>51</id>
    <revision><text xml:space="preserve">{{Infobox settlement
| country = [[United States]]
| state = [[Missouri]]
}}
'''Springfield''' is the third largest city of [[Missouri]], in the Ozarks.

[[Category:Cities in the United States]]</text></revision>
  </page>
  <page>
    <title>California</title><ns>0</ns><id>52</id>
    <revision><text xml:space="preserve">{{Infobox state
| country = [[United States]]
| capital = Sacramento
| admitted = 1850
}}
'''California''' is the most populous state of the [[United States]], on the Pacific coast. Its cities include [[Los Angeles]] and [[San Francisco]].

[[Category:States of the United States]]</text></revision>
  </page>
  <page>
    <title>Illinois</title><ns>0</ns><id>53</id>
    <revision><text xml:space="preserve">{{Infobox state
| country = [[United States]]
| capital = [[Springfield, Illinois|Springfield]]
| admitted = 1818
}}
'''Illinois''' is a state in the Midwest of the [[United States]], across the Mississippi from [[Missouri]]. Its capital is [[Springfield, Illinois|Springfield]] and its largest city [[Chicago]].

[[Category:States of the United States]]</text></revision>
  </page>
  <page>
    <title>Missouri</title><ns>0</ns><id>54</id>
    <revision><text xml:space="preserve">{{Infobox state
| country = [[United States]]
| capital = Jefferson City
| admitted = 1821
}}
'''Missouri''' is a state of the [[United States]] between [[Illinois]] and [[Kansas]]. [[Springfield, Missouri|Springfield]] is the chief city of its south-west.

[[Category:States of the United States]]</text></revision>
  </page>
  <page>
    <title>Kansas</title><ns>0</ns><id>55</id>
    <revision><text xml:space="preserve">{{Infobox state
| country = [[United States]]
| capital = Topeka
| admitted = 1861
}}
'''Kansas''' is a state on the Great Plains of the [[United States]], west of [[Missouri]]. It is known for wheat and tornadoes.

[[Category:States of the United States]]</text></revision>
  </page>
  <page>
    <title>River Thames</title><ns>0</ns><id>56</id>
    <revision><text xml:space="preserve">The '''River Thames''' flows through southern [[England]] and [[London]] to the North Sea.

[[Category:Landforms of Europe]]</text></revision>
  </page>
  <page>
    <title>London Underground</title><ns>0</ns><id>57</id>
    <revision><text xml:space="preserve">{{Infobox organization
| city = [[London]]
| founded = 1863
}}
The '''London Underground''' is the metro of [[London]], and the oldest in the world. [[Transport for London]] runs it. Its Piccadilly line serves [[Heathrow Airport|Heathrow]], and five lines meet at [[Baker Street]].

[[Category:Transport in Europe]]</text></revision>
  </page>
  <page>
    <title>Transport for London</title><ns>0</ns><id>58</id>
    <revision><text xml:space="preserve">{{Infobox organization
| city = [[London]]
| founded = 2000
}}
'''Transport for London''' ('''TfL''') is the public body in charge of most transport in [[London]], including the buses and the [[London Underground]], and sets their fares. The mayor chairs its board.

[[Category:Transport in Europe]]</text></revision>
  </page>
  <page>
    <title>Heathrow Airport</title><ns>0</ns><id>59</id>
    <revision><text xml:space="preserve">{{Infobox airport
| city = [[London]]
| country = [[United Kingdom]]
}}
'''Heathrow Airport''' is the main airport of [[London]], and has the most passengers and flights in the [[United Kingdom]]. The [[London Underground]] has served it since 1977.

[[Category:Transport in Europe]]</text></revision>
  </page>
  <page>
    <title>Eurostar</title><ns>0</ns><id>60</id>
    <revision><text xml:space="preserve">{{Infobox organization
| founded = 1994
}}
'''Eurostar''' is a high-speed train service that carries passengers between [[London]] and [[Paris]] or Brussels, through the [[Channel Tunnel]].

[[Category:Transport in Europe]]</text></revision>
  </page>
  <page>
    <title>Channel Tunnel</title><ns>0</ns><id>61</id>
    <revision><text xml:space="preserve">The '''Channel Tunnel''' is a railway tunnel between the [[United Kingdom]] and [[France]], opened in 1994. [[Eurostar]] trains use it.

[[Category:Transport in Europe]]
[[Category:Buildings and structures]]</text></revision>
  </page>
  <page>
    <title>Øresund Bridge</title><ns>0</ns><id>62</id>
    <revision><text xml:space="preserve">The '''Øresund Bridge''' is part of the road and railway, opened in 2000, between [[Copenhagen]] in [[Denmark]] and Malmö in [[Sweden]].

[[Category:Transport in Europe]]
[[Category:Buildings and structures]]</text></revision>
  </page>
  <page>
    <title>Bank of England</title><ns>0</ns><id>63</id>
    <revision><text xml:space="preserve">{{Infobox organization
| city = [[London]]
| founded = 1694
}}
The '''Bank of England''' is the central bank of the [[United Kingdom]], in [[London]]. It sets interest rates to keep inflation near the government's target.

[[Category:Organizations of the United Kingdom]]</text></revision>
  </page>
  <page>
    <title>Scotland Yard</title><ns>0</ns><id>64</id>
    <revision><text xml:space="preserve">{{Infobox organization
| city = [[London]]
| founded = 1829
}}
'''Scotland Yard''' is the headquarters of the Metropolitan Police of [[London]], beside the [[River Thames|Thames]].

[[Category:Organizations of the United Kingdom]]</text></revision>
  </page>
  <page>
    <title>Baker Street</title><ns>0</ns><id>65</id>
    <revision><text xml:space="preserve">'''Baker Street''' is a street in the Marylebone district of [[London]], with a station of the [[London Underground]]. It is known as the address of [[Sherlock Holmes]].

[[Category:Transport in Europe]]</text></revision>
  </page>
  <page>
    <title>Parliament of the United Kingdom</title><ns>0</ns><id>66</id>
    <revision><text xml:space="preserve">{{Infobox legislature
| country = [[United Kingdom]]
| city = [[London]]
}}
The '''Parliament of the United Kingdom''' meets at Westminster in [[London]]. The [[Green Party of England and Wales|Green Party]] won its first seat there in 2010.

[[Category:Parliaments]]</text></revision>
  </page>
  <page>
    <title>Folketing</title><ns>0</ns><id>67</id>
    <revision><text xml:space="preserve">{{Infobox legislature
| country = [[Denmark]]
| city = [[Copenhagen]]
| seats = 179
}}
The '''Folketing''' is the parliament of [[Denmark]], in [[Copenhagen]]. Parties that have held seats in it include the [[Social Democrats (Denmark)|Social Democrats]], [[Venstre (Denmark)|Venstre]], the [[Danish People's Party]], the [[Danish Social Liberal Party|Social Liberal Party]], the [[Conservative People's Party (Denmark)|Conservative People's Party]] and the [[Christian Democrats (Denmark)|Christian Democrats]].

[[Category:Parliaments]]</text></revision>
  </page>
  <page>
    <title>Riksdag</title><ns>0</ns><id>68</id>
    <revision><text xml:space="preserve">{{Infobox legislature
| country = [[Sweden]]
| city = [[Stockholm]]
| seats = 349
}}
The '''Riksdag''' is the parliament of [[Sweden]], in [[Stockholm]]. Parties that have held seats in it include the [[Swedish Social Democratic Party|Social Democrats]], the [[Moderate Party]], the [[Sweden Democrats]], the [[Centre Party (Sweden)|Centre Party]], the [[Christian Democrats (Sweden)|Christian Democrats]] and the [[Green Party (Sweden)|Green Party]].

[[Category:Parliaments]]</text></revision>
  </page>
  <page>
    <title>Social Democrats (Denmark)</title><ns>0</ns><id>69</id>
    <revision><text xml:space="preserve">{{Infobox political party
| country = [[Denmark]]
| founded = 1871
| ideology = [[Social democracy]]
}}
The '''Social Democrats''' are a centre-left party in [[Denmark]]. They were the largest party in the [[Folketing]] from 1924 to 2001, and have often governed with the [[Danish Social Liberal Party|Social Liberal Party]].

[[Category:Political parties in Denmark]]</text></revision>
  </page>
  <page>
    <title>Venstre (Denmark)</title><ns>0</ns><id>70</id>
    <revision><text xml:space="preserve">{{Infobox political party
| country = [[Denmark]]
| founded = 1870
| ideology = [[Liberalism]]
}}
'''Venstre''' is a liberal party in [[Denmark]]. From 2001 to 2011 it governed with the [[Conservative People's Party (Denmark)|Conservative People's Party]], backed in the [[Folketing]] by the [[Danish People's Party]].

[[Category:Political parties in Denmark]]</text></revision>
  </page>
  <page>
    <title>Danish Social Liberal Party</title><ns>0</ns><id>71</id>
    <revision><text xml:space="preserve">{{Infobox political party
| country = [[Denmark]]
| founded = 1905
| ideology = [[Liberalism]]
}}
The '''Danish Social Liberal Party''' is a centrist party in [[Denmark]], formed by a split from [[Venstre (Denmark)|Venstre]]. In the [[Folketing]] it has often sided with the [[Social Democrats (Denmark)|Social Democrats]].

[[Category:Political parties in Denmark]]</text></revision>
  </page>
  <page>
    <title>Danish People's Party</title><ns>0</ns><id>72</id>
    <revision><text xml:space="preserve">{{Infobox political party
| country = [[Denmark]]
| founded = 1995
| ideology = [[Conservatism|National conservatism]]
}}
The '''Danish People's Party''' is a nationalist party in [[Denmark]]. It entered the [[Folketing]] in 1998, and has backed governments led by [[Venstre (Denmark)|Venstre]].

[[Category:Political parties in Denmark]]</text></revision>
  </page>
  <page>
    <title>Conservative People's Party (Denmark)</title><ns>0</ns><id>73</id>
    <revision><text xml:space="preserve">{{Infobox political party
| country = [[Denmark]]
| founded = 1916
| ideology = [[Conservatism]]
}}
The '''Conservative People's Party''' is a centre-right party in [[Denmark]]. It led the government from 1982 to 1993, with [[Venstre (Denmark)|Venstre]] as its main partner in the [[Folketing]].

[[Category:Political parties in Denmark]]</text></revision>
  </page>
  <page>
    <title>Christian Democrats (Denmark)</title><ns>0</ns><id>74</id>
    <revision><text xml:space="preserve">{{Infobox political party
| country = [[Denmark]]
| founded = 1970
| ideology = [[Christian democracy]]
}}
The '''Christian Democrats''' are a small party in [[Denmark]], first elected to the [[Folketing]] in 1973. From 1982 to 1988 they governed with the [[Conservative People's Party (Denmark)|Conservative People's Party]] and [[Venstre (Denmark)|Venstre]], and from 1993 to 1994 with the [[Social Democrats (Denmark)|Social Democrats]] and the [[Danish Social Liberal Party|Social Liberal Party]].

[[Category:Political parties in Denmark]]</text></revision>
  </page>
  <page>
    <title>Swedish Social Democratic Party</title><ns>0</ns><id>75</id>
    <revision><text xml:space="preserve">{{Infobox political party
| country = [[Sweden]]
| founded = 1889
| ideology = [[Social democracy]]
}}
The '''Swedish Social Democratic Party''', or '''Social Democrats''', is the oldest party in [[Sweden]], and has long been the largest in the [[Riksdag]]. From 2014 to 2021 it governed with the [[Green Party (Sweden)|Green Party]].

[[Category:Political parties in Sweden]]</text></revision>
  </page>
  <page>
    <title>Moderate Party</title><ns>0</ns><id>76</id>
    <revision><text xml:space="preserve">{{Infobox political party
| country = [[Sweden]]
| founded = 1904
| ideology = [[Conservatism|Liberal conservatism]]
}}
The '''Moderate Party''' is a centre-right party in [[Sweden]]. From 2006 to 2014 it led a government with the [[Centre Party (Sweden)|Centre Party]], the Liberals and the [[Christian Democrats (Sweden)|Christian Democrats]], its allies in the [[Riksdag]].

[[Category:Political parties in Sweden]]</text></revision>
  </page>
  <page>
    <title>Sweden Democrats</title><ns>0</ns><id>77</id>
    <revision><text xml:space="preserve">{{Infobox political party
| country = [[Sweden]]
| founded = 1988
| ideology = [[Conservatism|National conservatism]]
}}
The '''Sweden Democrats''' are a nationalist party in [[Sweden]], first elected to the [[Riksdag]] in 2010. In 2022 they agreed to back a government of the [[Moderate Party]], the [[Christian Democrats (Sweden)|Christian Democrats]] and the Liberals.

[[Category:Political parties in Sweden]]</text></revision>
  </page>
  <page>
    <title>Centre Party (Sweden)</title><ns>0</ns><id>78</id>
    <revision><text xml:space="preserve">{{Infobox political party
| country = [[Sweden]]
| founded = 1913
| ideology = [[Liberalism]]
}}
The '''Centre Party''' is a liberal party in [[Sweden]] that began as a farmers' league. It has sat in governments with the [[Swedish Social Democratic Party|Social Democrats]], and with the [[Moderate Party]] and the [[Christian Democrats (Sweden)|Christian Democrats]].

[[Category:Political parties in Sweden]]</text></revision>
  </page>
  <page>
    <title>Christian Democrats (Sweden)</title><ns>0</ns><id>79</id>
    <revision><text xml:space="preserve">{{Infobox political party
| country = [[Sweden]]
| founded = 1964
| ideology = [[Christian democracy]]
}}
The '''Christian Democrats''' are a centre-right party in [[Sweden]]. In 1991 they passed the threshold of the [[Riksdag]] and joined a government with the [[Moderate Party]], the [[Centre Party (Sweden)|Centre Party]] and the Liberals.

[[Category:Political parties in Sweden]]</text></revision>
  </page>
  <page>
    <title>Green Party (Sweden)</title><ns>0</ns><id>80</id>
    <revision><text xml:space="preserve">{{Infobox political party
| country = [[Sweden]]
| founded = 1981
| ideology = Green politics
}}
The '''Green Party''' is an environmentalist party in [[Sweden]], first elected to the [[Riksdag]] in 1988. It has governed with the [[Swedish Social Democratic Party|Social Democrats]].

[[Category:Political parties in Sweden]]</text></revision>
  </page>
  <page>
    <title>Green Party of England and Wales</title><ns>0</ns><id>81</id>
    <revision><text xml:space="preserve">{{Infobox political party
| country = [[United Kingdom]]
| founded = 1990
| ideology = Green politics
}}
The '''Green Party''' is an environmentalist party in [[England]] and [[Wales]]. It won its first seat in the [[Parliament of the United Kingdom]] at Brighton.

[[Category:Political parties in the United Kingdom]]</text></revision>
  </page>
  <page>
    <title>Christian democracy</title><ns>0</ns><id>82</id>
    <revision><text xml:space="preserve">'''Christian democracy''' is a political movement that draws on Christian social teaching. It has been strongest in [[Germany]] and [[Italy]], and weaker in [[Scandinavia]].

[[Category:Political ideologies]]</text></revision>
  </page>
  <page>
    <title>Social democracy</title><ns>0</ns><id>83</id>
    <revision><text xml:space="preserve">'''Social democracy''' is a political movement for a welfare state within a market economy. It shaped [[Sweden]], [[Denmark]] and [[Norway]] in the 20th century.

[[Category:Political ideologies]]</text></revision>
  </page>
  <page>
    <title>Liberalism</title><ns>0</ns><id>84</id>
    <revision><text xml:space="preserve">'''Liberalism''' is a political philosophy of individual rights. In [[Europe]] it arose as the rival of [[conservatism]].

[[Category:Political ideologies]]</text></revision>
  </page>
  <page>
    <title>Conservatism</title><ns>0</ns><id>85</id>
    <revision><text xml:space="preserve">'''Conservatism''' is a political philosophy that favours established institutions, and the historic rival of [[liberalism]].

[[Category:Political ideologies]]</text></revision>
  </page>
  <page>
    <title>American Music Club</title><ns>0</ns><id>86</id>
    <revision><text xml:space="preserve">{{Infobox musical artist
| origin = [[San Francisco]]
| genre = [[Indie rock]]
| singer = [[Mark Eitzel]]
}}
'''American Music Club''' was an [[indie rock]] band from [[San Francisco]], led by [[Mark Eitzel]]. Its albums include ''[[The Restless Stranger]]'', ''[[Engine (American Music Club album)|Engine]]'', ''[[California (American Music Club album)|California]]'', ''[[United Kingdom (album)|United Kingdom]]'', ''[[Everclear (album)|Everclear]]'' and ''[[Mercury (American Music Club album)|Mercury]]''.

[[Category:Rock bands]]</text></revision>
  </page>
  <page>
    <title>Mark Eitzel</title><ns>0</ns><id>87</id>
    <revision><text xml:space="preserve">{{Infobox person
| born = 1959
| birth_place = [[California]]
}}
'''Mark Eitzel''' is a singer and songwriter from [[California]]. He led [[American Music Club]], and has made many albums of his own.

[[Category:Musicians]]</text></revision>
  </page>
  <page>
    <title>Indie rock</title><ns>0</ns><id>88</id>
    <revision><text xml:space="preserve">'''Indie rock''' is rock music that grew up on independent record labels in the [[United Kingdom]] and the [[United States]] in the 1980s.

[[Category:Music genres]]</text></revision>
  </page>
  <page>
    <title>The Restless Stranger</title><ns>0</ns><id>89</id>
    <revision><text xml:space="preserve">{{Infobox album
| artist = [[American Music Club]]
| released = 1985
| genre = [[Indie rock]]
}}
'''''The Restless Stranger''''' is the first album by [[American Music Club]]. ''[[Engine (American Music Club album)|Engine]]'' followed it.

[[Category:American Music Club albums]]</text></revision>
  </page>
  <page>
    <title>Engine (American Music Club album)</title><ns>0</ns><id>90</id>
    <revision><text xml:space="preserve">{{Infobox album
| artist = [[American Music Club]]
| released = 1987
| genre = [[Indie rock]]
}}
'''''Engine''''' is the second album by [[American Music Club]], with songs by [[Mark Eitzel]]. It followed ''[[The Restless Stranger]]''.

[[Category:American Music Club albums]]</text></revision>
  </page>
  <page>
    <title>California (American Music Club album)</title><ns>0</ns><id>91</id>
    <revision><text xml:space="preserve">{{Infobox album
| artist = [[American Music Club]]
| released = 1988
| genre = [[Indie rock]]
}}
'''''California''''' is the third album by [[American Music Club]], with songs by [[Mark Eitzel]].

[[Category:American Music Club albums]]</text></revision>
  </page>
  <page>
    <title>United Kingdom (album)</title><ns>0</ns><id>92</id>
    <revision><text xml:space="preserve">{{Infobox album
| artist = [[American Music Club]]
| released = 1989
| genre = [[Indie rock]]
}}
'''''United Kingdom''''' is the fourth album by [[American Music Club]]. It mixes studio and live recordings, and was first released only in the [[United Kingdom]]. ''[[Everclear (album)|Everclear]]'' followed it.

[[Category:American Music Club albums]]</text></revision>
  </page>
  <page>
    <title>Everclear (album)</title><ns>0</ns><id>93</id>
    <revision><text xml:space="preserve">{{Infobox album
| artist = [[American Music Club]]
| released = 1991
| genre = [[Indie rock]]
}}
'''''Everclear''''' is the fifth album by [[American Music Club]], with songs by [[Mark Eitzel]].

[[Category:American Music Club albums]]</text></revision>
  </page>
  <page>
    <title>Mercury (American Music Club album)</title><ns>0</ns><id>94</id>
    <revision><text xml:space="preserve">{{Infobox album
| artist = [[American Music Club]]
| released = 1993
| genre = [[Indie rock]]
}}
'''''Mercury''''' is the sixth album by [[American Music Club]], and its first for a major label. It followed ''[[Everclear (album)|Everclear]]''.

[[Category:American Music Club albums]]</text></revision>
  </page>
  <page>
    <title>Mercury (planet)</title><ns>0</ns><id>95</id>
    <revision><text xml:space="preserve">{{Infobox planet
| star = [[Sun]]
| moons = 0
}}
'''Mercury''' is the smallest planet, and the nearest to the [[Sun]]. Its orbit lies inside those of [[Venus]] and [[Earth]].

[[Category:Planets]]</text></revision>
  </page>
  <page>
    <title>Venus</title><ns>0</ns><id>96</id>
    <revision><text xml:space="preserve">{{Infobox planet
| star = [[Sun]]
| moons = 0
}}
'''Venus''' is the second planet from the [[Sun]], between [[Mercury (planet)|Mercury]] and [[Earth]].

[[Category:Planets]]</text></revision>
  </page>
  <page>
    <title>Earth</title><ns>0</ns><id>97</id>
    <revision><text xml:space="preserve">{{Infobox planet
| star = [[Sun]]
| moons = 1
}}
'''Earth''' is the third planet from the [[Sun]], after [[Mercury (planet)|Mercury]] and [[Venus]].

[[Category:Planets]]</text></revision>
  </page>
  <page>
    <title>Sun</title><ns>0</ns><id>98</id>
    <revision><text xml:space="preserve">The '''Sun''' is the star that [[Mercury (planet)|Mercury]], [[Venus]], [[Earth]] and five other planets orbit.

[[Category:Stars]]</text></revision>
  </page>
  <page>
    <title>Arthur Conan Doyle</title><ns>0</ns><id>99</id>
    <revision><text xml:space="preserve">{{Infobox person
| born = 22 May 1859
| died = 7 July 1930
| birth_place = [[Edinburgh]]
}}
Sir '''Arthur Conan Doyle''' was a writer and physician from [[Scotland]]. He created [[Sherlock Holmes]], about whom he wrote 56 short stories and four novels, among them ''[[The Hound of the Baskervilles]]''.

[[Category:Writers]]</text></revision>
  </page>
  <page>
    <title>Sherlock Holmes</title><ns>0</ns><id>100</id>
    <revision><text xml:space="preserve">{{Infobox character
| creator = [[Arthur Conan Doyle]]
| first_appeared = 1887
}}
'''Sherlock Holmes''' is a fictional detective created by [[Arthur Conan Doyle]]. He lives in [[Baker Street]], [[London]], and most of his cases are told by his friend [[Dr. Watson]].

[[Category:Characters in literature]]</text></revision>
  </page>
  <page>
    <title>Dr. Watson</title><ns>0</ns><id>101</id>
    <revision><text xml:space="preserve">{{Infobox character
| creator = [[Arthur Conan Doyle]]
| first_appeared = 1887
}}
'''Dr. Watson''' is the friend and biographer of [[Sherlock Holmes]] in the stories of [[Arthur Conan Doyle|Conan Doyle]].

[[Category:Characters in literature]]</text></revision>
  </page>
  <page>
    <title>The Hound of the Baskervilles</title><ns>0</ns><id>102</id>
    <revision><text xml:space="preserve">{{Infobox book
| author = [[Arthur Conan Doyle]]
| published = 1902
}}
'''''The Hound of the Baskervilles''''' is a novel by [[Arthur Conan Doyle]], in which [[Sherlock Holmes]] and [[Dr. Watson|Watson]] look into a death on [[Dartmoor]].

[[Category:Books]]</text></revision>
  </page>
  <page>
    <title>James Watson</title><ns>0</ns><id>103</id>
    <revision><text xml:space="preserve">{{Infobox person
| born = 6 April 1928
| birth_place = [[Chicago]]
}}
'''James Watson''', a biologist from [[Chicago]], proposed the double helix of [[DNA]] with [[Francis Crick]] in 1953.

[[Category:Scientists]]</text></revision>
  </page>
  <page>
    <title>Francis Crick</title><ns>0</ns><id>104</id>
    <revision><text xml:space="preserve">{{Infobox person
| born = 8 June 1916
| died = 28 July 2004
| birth_place = [[England]]
}}
'''Francis Crick''' was a biologist from [[England]]. He and [[James Watson|Watson]] shared a Nobel Prize in 1962 for their work on [[DNA]].

[[Category:Scientists]]</text></revision>
  </page>
  <page>
    <title>DNA</title><ns>0</ns><id>105</id>
    <revision><text xml:space="preserve">'''DNA''' is the molecule that carries genes. [[James Watson|Watson]] and [[Francis Crick|Crick]] described its structure, drawing on X-ray work done in [[London]] by Rosalind Franklin and Maurice Wilkins.

[[Category:Molecules]]</text></revision>
  </page>
  <page>
    <title>Émile Zola</title><ns>0</ns><id>106</id>
    <revision><text xml:space="preserve">{{Infobox person
| born = 2 April 1840
| died = 29 September 1902
| birth_place = [[Paris]]
}}
'''Émile Zola''' was a novelist from [[France]], the author of ''Germinal''. After defending Alfred Dreyfus in 1898 he fled from [[Paris]] to [[England]].

[[Category:Writers]]</text></revision>
  </page>
  <page>
    <title>L. Frank Baum</title><ns>0</ns><id>107</id>
    <revision><text xml:space="preserve">{{Infobox person
| born = 15 May 1856
| died = 6 May 1919
| birth_place = [[United States]]
}}
'''L. Frank Baum''' was a children's writer from the [[United States]]. He wrote ''[[The Wonderful Wizard of Oz]]'' in [[Chicago]], and thirteen more novels about the [[Land of Oz]]. He died in [[Los Angeles]].

[[Category:Writers]]</text></revision>
  </page>
  <page>
    <title>The Wonderful Wizard of Oz</title><ns>0</ns><id>108</id>
    <revision><text xml:space="preserve">{{Infobox book
| author = [[L. Frank Baum]]
| published = 1900
}}
'''''The Wonderful Wizard of Oz''''' is a children's novel by [[L. Frank Baum]], in which a girl from [[Kansas]] is blown to the [[Land of Oz]].

[[Category:Books]]</text></revision>
  </page>
  <page>
    <title>Land of Oz</title><ns>0</ns><id>109</id>
    <revision><text xml:space="preserve">The '''Land of Oz''' is the magic country that [[L. Frank Baum]] invented for ''[[The Wonderful Wizard of Oz]]''.

[[Category:Places in literature]]</text></revision>
  </page>
  <page>
    <title>Toto (band)</title><ns>0</ns><id>110</id>
    <revision><text xml:space="preserve">{{Infobox musical artist
| origin = [[Los Angeles]]
| genre = Rock
}}
'''Toto''' is a rock band formed in [[Los Angeles]], [[California]], in 1977. Its songs include "Africa" and "Rosanna".

[[Category:Rock bands]]</text></revision>
  </page>
  <page>
    <title>King Arthur</title><ns>0</ns><id>111</id>
    <revision><text xml:space="preserve">'''King Arthur''' is a legendary king of the Britons, known from the early literature of [[Wales]] and from the books of [[Geoffrey of Monmouth]] and [[Thomas Malory]].

[[Category:Characters in literature]]</text></revision>
  </page>
  <page>
    <title>Thomas Malory</title><ns>0</ns><id>112</id>
    <revision><text xml:space="preserve">{{Infobox person
| died = 1471
| birth_place = [[England]]
}}
Sir '''Thomas Malory''' was a writer of 15th-century [[England]], who finished ''[[Le Morte d'Arthur]]'' in prison.

[[Category:Writers]]</text></revision>
  </page>
  <page>
    <title>Le Morte d'Arthur</title><ns>0</ns><id>113</id>
    <revision><text xml:space="preserve">{{Infobox book
| author = [[Thomas Malory]]
| published = 1485
}}
'''''Le Morte d'Arthur''''' is [[Thomas Malory]]'s retelling in [[English language|English]] of the tales of [[King Arthur]], mostly from [[French language|French]] sources. William Caxton printed it.

[[Category:Books]]</text></revision>
  </page>
  <page>
    <title>Geoffrey of Monmouth</title><ns>0</ns><id>114</id>
    <revision><text xml:space="preserve">'''Geoffrey of Monmouth''' was a cleric of the 12th century, whose Latin history of the kings of Britain made [[King Arthur]] famous throughout [[Europe]].

[[Category:Writers]]</text></revision>
  </page>
  <page>
    <title>Christian Democrats</title><ns>0</ns><id>115</id>
    <revision><text xml:space="preserve">'''Christian Democrats''' may refer to:
* [[Christian Democrats (Denmark)]], a Danish party
* [[Christian Democrats (Sweden)]], a Swedish party
{{Disambiguation}}</text></revision>
  </page>
  <page>
    <title>Mercury</title><ns>0</ns><id>116</id>
    <revision><text xml:space="preserve">'''Mercury''' may refer to:
* [[Mercury (planet)]], the nearest to the Sun
* [[Mercury (element)]], a liquid metal
* [[Mercury (American Music Club album)]], of 1993
{{Disambiguation}}</text></revision>
  </page>
  <page>
    <title>Springfield</title><ns>0</ns><id>117</id>
    <revision><text xml:space="preserve">'''Springfield''' may refer to:
* [[Springfield, Illinois]]
* [[Springfield, Missouri]]
{{Disambiguation}}</text></revision>
  </page>
  <page>
    <title>United Kingdom (disambiguation)</title><ns>0</ns><id>118</id>
    <revision><text xml:space="preserve">'''United Kingdom''' may refer to:
* [[United Kingdom]], a country in Europe
* [[United Kingdom (album)]], of 1989
{{Disambiguation}}</text></revision>
  </page>
  <page>
    <title>UK</title><ns>0</ns><id>119</id><redirect title="United Kingdom" />
    <revision><text xml:space="preserve">#REDIRECT [[United Kingdom]]</text></revision>
  </page>
  <page>
    <title>Britain</title><ns>0</ns><id>120</id><redirect title="United Kingdom" />
    <revision><text xml:space="preserve">#REDIRECT [[United Kingdom]]</text></revision>
  </page>
  <page>
    <title>United Kingdom of Great Britain and Northern Ireland</title><ns>0</ns><id>121</id><redirect title="United Kingdom" />
    <revision><text xml:space="preserve">#REDIRECT [[United Kingdom]]</text></revision>
  </page>
  <page>
    <title>French Republic</title><ns>0</ns><id>122</id><redirect title="France" />
    <revision><text xml:space="preserve">#REDIRECT [[France]]</text></revision>
  </page>
  <page>
    <title>Federal Republic of Germany</title><ns>0</ns><id>123</id><redirect title="Germany" />
    <revision><text xml:space="preserve">#REDIRECT [[Germany]]</text></revision>
  </page>
  <page>
    <title>Italian Republic</title><ns>0</ns><id>124</id><redirect title="Italy" />
    <revision><text xml:space="preserve">#REDIRECT [[Italy]]</text></revision>
  </page>
  <page>
    <title>Kingdom of Spain</title><ns>0</ns><id>125</id><redirect title="Spain" />
    <revision><text xml:space="preserve">#REDIRECT [[Spain]]</text></revision>
  </page>
  <page>
    <title>Swiss Confederation</title><ns>0</ns><id>126</id><redirect title="Switzerland" />
    <revision><text xml:space="preserve">#REDIRECT [[Switzerland]]</text></revision>
  </page>
  <page>
    <title>Kingdom of Denmark</title><ns>0</ns><id>127</id><redirect title="Denmark" />
    <revision><text xml:space="preserve">#REDIRECT [[Denmark]]</text></revision>
  </page>
  <page>
    <title>Kingdom of Sweden</title><ns>0</ns><id>128</id><redirect title="Sweden" />
    <revision><text xml:space="preserve">#REDIRECT [[Sweden]]</text></revision>
  </page>
  <page>
    <title>Kingdom of Norway</title><ns>0</ns><id>129</id><redirect title="Norway" />
    <revision><text xml:space="preserve">#REDIRECT [[Norway]]</text></revision>
  </page>
  <page>
    <title>USA</title><ns>0</ns><id>130</id><redirect title="United States" />
    <revision><text xml:space="preserve">#REDIRECT [[United States]]</text></revision>
  </page>
  <page>
    <title>United States of America</title><ns>0</ns><id>131</id><redirect title="United States" />
    <revision><text xml:space="preserve">#REDIRECT [[United States]]</text></revision>
  </page>
  <page>
    <title>Republic of India</title><ns>0</ns><id>132</id><redirect title="India" />
    <revision><text xml:space="preserve">#REDIRECT [[India]]</text></revision>
  </page>
  <page>
    <title>Devonshire</title><ns>0</ns><id>133</id><redirect title="Devon" />
    <revision><text xml:space="preserve">#REDIRECT [[Devon]]</text></revision>
  </page>
  <page>
    <title>Tintagel</title><ns>0</ns><id>134</id><redirect title="Tintagel Castle" />
    <revision><text xml:space="preserve">#REDIRECT [[Tintagel Castle]]</text></revision>
  </page>
  <page>
    <title>EU</title><ns>0</ns><id>135</id><redirect title="European Union" />
    <revision><text xml:space="preserve">#REDIRECT [[European Union]]</text></revision>
  </page>
  <page>
    <title>North Atlantic Treaty Organization</title><ns>0</ns><id>136</id><redirect title="NATO" />
    <revision><text xml:space="preserve">#REDIRECT [[NATO]]</text></revision>
  </page>
  <page>
    <title>London, England</title><ns>0</ns><id>137</id><redirect title="London" />
    <revision><text xml:space="preserve">#REDIRECT [[London]]</text></revision>
  </page>
  <page>
    <title>Paris, France</title><ns>0</ns><id>138</id><redirect title="Paris" />
    <revision><text xml:space="preserve">#REDIRECT [[Paris]]</text></revision>
  </page>
  <page>
    <title>Roma</title><ns>0</ns><id>139</id><redirect title="Rome" />
    <revision><text xml:space="preserve">#REDIRECT [[Rome]]</text></revision>
  </page>
  <page>
    <title>Berne</title><ns>0</ns><id>140</id><redirect title="Bern" />
    <revision><text xml:space="preserve">#REDIRECT [[Bern]]</text></revision>
  </page>
  <page>
    <title>København</title><ns>0</ns><id>141</id><redirect title="Copenhagen" />
    <revision><text xml:space="preserve">#REDIRECT [[Copenhagen]]</text></revision>
  </page>
  <page>
    <title>Christiania</title><ns>0</ns><id>142</id><redirect title="Oslo" />
    <revision><text xml:space="preserve">#REDIRECT [[Oslo]]</text></revision>
  </page>
  <page>
    <title>Washington DC</title><ns>0</ns><id>143</id><redirect title="Washington, D.C." />
    <revision><text xml:space="preserve">#REDIRECT [[Washington, D.C.]]</text></revision>
  </page>
  <page>
    <title>New York</title><ns>0</ns><id>144</id><redirect title="New York City" />
    <revision><text xml:space="preserve">#REDIRECT [[New York City]]</text></revision>
  </page>
  <page>
    <title>NYC</title><ns>0</ns><id>145</id><redirect title="New York City" />
    <revision><text xml:space="preserve">#REDIRECT [[New York City]]</text></revision>
  </page>
  <page>
    <title>Thames</title><ns>0</ns><id>146</id><redirect title="River Thames" />
    <revision><text xml:space="preserve">#REDIRECT [[River Thames]]</text></revision>
  </page>
  <page>
    <title>The Tube</title><ns>0</ns><id>147</id><redirect title="London Underground" />
    <revision><text xml:space="preserve">#REDIRECT [[London Underground]]</text></revision>
  </page>
  <page>
    <title>TfL</title><ns>0</ns><id>148</id><redirect title="Transport for London" />
    <revision><text xml:space="preserve">#REDIRECT [[Transport for London]]</text></revision>
  </page>
  <page>
    <title>Heathrow</title><ns>0</ns><id>149</id><redirect title="Heathrow Airport" />
    <revision><text xml:space="preserve">#REDIRECT [[Heathrow Airport]]</text></revision>
  </page>
  <page>
    <title>Chunnel</title><ns>0</ns><id>150</id><redirect title="Channel Tunnel" />
    <revision><text xml:space="preserve">#REDIRECT [[Channel Tunnel]]</text></revision>
  </page>
  <page>
    <title>Öresund Bridge</title><ns>0</ns><id>151</id><redirect title="Øresund Bridge" />
    <revision><text xml:space="preserve">#REDIRECT [[Øresund Bridge]]</text></revision>
  </page>
  <page>
    <title>New Scotland Yard</title><ns>0</ns><id>152</id><redirect title="Scotland Yard" />
    <revision><text xml:space="preserve">#REDIRECT [[Scotland Yard]]</text></revision>
  </page>
  <page>
    <title>British Parliament</title><ns>0</ns><id>153</id><redirect title="Parliament of the United Kingdom" />
    <revision><text xml:space="preserve">#REDIRECT [[Parliament of the United Kingdom]]</text></revision>
  </page>
  <page>
    <title>Danish Parliament</title><ns>0</ns><id>154</id><redirect title="Folketing" />
    <revision><text xml:space="preserve">#REDIRECT [[Folketing]]</text></revision>
  </page>
  <page>
    <title>Swedish Parliament</title><ns>0</ns><id>155</id><redirect title="Riksdag" />
    <revision><text xml:space="preserve">#REDIRECT [[Riksdag]]</text></revision>
  </page>
  <page>
    <title>Socialdemokratiet</title><ns>0</ns><id>156</id><redirect title="Social Democrats (Denmark)" />
    <revision><text xml:space="preserve">#REDIRECT [[Social Democrats (Denmark)]]</text></revision>
  </page>
  <page>
    <title>Venstre</title><ns>0</ns><id>157</id><redirect title="Venstre (Denmark)" />
    <revision><text xml:space="preserve">#REDIRECT [[Venstre (Denmark)]]</text></revision>
  </page>
  <page>
    <title>Radikale Venstre</title><ns>0</ns><id>158</id><redirect title="Danish Social Liberal Party" />
    <revision><text xml:space="preserve">#REDIRECT [[Danish Social Liberal Party]]</text></revision>
  </page>
  <page>
    <title>Dansk Folkeparti</title><ns>0</ns><id>159</id><redirect title="Danish People's Party" />
    <revision><text xml:space="preserve">#REDIRECT [[Danish People's Party]]</text></revision>
  </page>
  <page>
    <title>Det Konservative Folkeparti</title><ns>0</ns><id>160</id><redirect title="Conservative People's Party (Denmark)" />
    <revision><text xml:space="preserve">#REDIRECT [[Conservative People's Party (Denmark)]]</text></revision>
  </page>
  <page>
    <title>Kristendemokraterne</title><ns>0</ns><id>161</id><redirect title="Christian Democrats (Denmark)" />
    <revision><text xml:space="preserve">#REDIRECT [[Christian Democrats (Denmark)]]</text></revision>
  </page>
  <page>
    <title>Socialdemokraterna</title><ns>0</ns><id>162</id><redirect title="Swedish Social Democratic Party" />
    <revision><text xml:space="preserve">#REDIRECT [[Swedish Social Democratic Party]]</text></revision>
  </page>
  <page>
    <title>Moderaterna</title><ns>0</ns><id>163</id><redirect title="Moderate Party" />
    <revision><text xml:space="preserve">#REDIRECT [[Moderate Party]]</text></revision>
  </page>
  <page>
    <title>Sverigedemokraterna</title><ns>0</ns><id>164</id><redirect title="Sweden Democrats" />
    <revision><text xml:space="preserve">#REDIRECT [[Sweden Democrats]]</text></revision>
  </page>
  <page>
    <title>Centerpartiet</title><ns>0</ns><id>165</id><redirect title="Centre Party (Sweden)" />
    <revision><text xml:space="preserve">#REDIRECT [[Centre Party (Sweden)]]</text></revision>
  </page>
  <page>
    <title>Kristdemokraterna</title><ns>0</ns><id>166</id><redirect title="Christian Democrats (Sweden)" />
    <revision><text xml:space="preserve">#REDIRECT [[Christian Democrats (Sweden)]]</text></revision>
  </page>
  <page>
    <title>Miljöpartiet</title><ns>0</ns><id>167</id><redirect title="Green Party (Sweden)" />
    <revision><text xml:space="preserve">#REDIRECT [[Green Party (Sweden)]]</text></revision>
  </page>
  <page>
    <title>Conan Doyle</title><ns>0</ns><id>168</id><redirect title="Arthur Conan Doyle" />
    <revision><text xml:space="preserve">#REDIRECT [[Arthur Conan Doyle]]</text></revision>
  </page>
  <page>
    <title>Sir Arthur Conan Doyle</title><ns>0</ns><id>169</id><redirect title="Arthur Conan Doyle" />
    <revision><text xml:space="preserve">#REDIRECT [[Arthur Conan Doyle]]</text></revision>
  </page>
  <page>
    <title>John H. Watson</title><ns>0</ns><id>170</id><redirect title="Dr. Watson" />
    <revision><text xml:space="preserve">#REDIRECT [[Dr. Watson]]</text></revision>
  </page>
  <page>
    <title>Deoxyribonucleic acid</title><ns>0</ns><id>171</id><redirect title="DNA" />
    <revision><text xml:space="preserve">#REDIRECT [[DNA]]</text></revision>
  </page>
  <page>
    <title>Lyman Frank Baum</title><ns>0</ns><id>172</id><redirect title="L. Frank Baum" />
    <revision><text xml:space="preserve">#REDIRECT [[L. Frank Baum]]</text></revision>
  </page>
  <page>
    <title>Sir Thomas Malory</title><ns>0</ns><id>173</id><redirect title="Thomas Malory" />
    <revision><text xml:space="preserve">#REDIRECT [[Thomas Malory]]</text></revision>
  </page>
  <page>
    <title>Category:Countries in Europe</title><ns>14</ns><id>174</id>
    <revision><text xml:space="preserve">[[Category:Countries]]</text></revision>
  </page>
  <page>
    <title>Category:Countries in Asia</title><ns>14</ns><id>175</id>
    <revision><text xml:space="preserve">[[Category:Countries]]</text></revision>
  </page>
  <page>
    <title>Category:Countries in North America</title><ns>14</ns><id>176</id>
    <revision><text xml:space="preserve">[[Category:Countries]]</text></revision>
  </page>
  <page>
    <title>Category:Capitals in Europe</title><ns>14</ns><id>177</id>
    <revision><text xml:space="preserve">[[Category:Cities]]</text></revision>
  </page>
  <page>
    <title>Category:Cities in Canada</title><ns>14</ns><id>178</id>
    <revision><text xml:space="preserve">[[Category:Cities]]</text></revision>
  </page>
  <page>
    <title>Category:Cities in the United States</title><ns>14</ns><id>179</id>
    <revision><text xml:space="preserve">[[Category:Cities]]</text></revision>
  </page>
  <page>
    <title>Category:Political parties in Denmark</title><ns>14</ns><id>180</id>
    <revision><text xml:space="preserve">[[Category:Political parties]]</text></revision>
  </page>
  <page>
    <title>Category:Political parties in Sweden</title><ns>14</ns><id>181</id>
    <revision><text xml:space="preserve">[[Category:Political parties]]</text></revision>
  </page>
  <page>
    <title>Category:Political parties in the United Kingdom</title><ns>14</ns><id>182</id>
    <revision><text xml:space="preserve">[[Category:Political parties]]</text></revision>
  </page>
  <page>
    <title>Category:American Music Club albums</title><ns>14</ns><id>183</id>
    <revision><text xml:space="preserve">[[Category:Albums]]</text></revision>
  </page>
  <page>
    <title>Category:Writers</title><ns>14</ns><id>184</id>
    <revision><text xml:space="preserve">[[Category:People]]</text></revision>
  </page>
  <page>
    <title>Category:Scientists</title><ns>14</ns><id>185</id>
    <revision><text xml:space="preserve">[[Category:People]]</text></revision>
  </page>
  <page>
    <title>Category:Musicians</title><ns>14</ns><id>186</id>
    <revision><text xml:space="preserve">[[Category:People]]</text></revision>
  </page>
</mediawiki>
