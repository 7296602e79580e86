<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <siteinfo>
    <sitename>Land of Oz Wiki</sitename>
    <base>https://oz.example.org/wiki/Main_Page</base>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="6" case="first-letter">File</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Main Page</title><ns>0</ns><id>1</id>
    <revision><text xml:space="preserve">This wiki is about the [[wikipedia:Land of Oz|Land of Oz]], in the books of [[L. Frank Baum]]. Follow [[Dorothy Gale|Dorothy]] along the [[Yellow Brick Road]] to the [[Emerald City]].</text></revision>
  </page>
  <page>
    <title>Dorothy Gale</title><ns>0</ns><id>2</id>
    <revision><text xml:space="preserve">{{Character
| species = Human
| home = [[Kansas]]
| pet = [[Toto]]
| first_appearance = [[The Wonderful Wizard of Oz]]
}}
'''Dorothy Gale''' is an orphan who lives in [[Kansas]] with [[Aunt Em]] and [[Uncle Henry]]. A cyclone carries her and [[Toto]] to the [[Land of Oz]], where she walks to the [[Emerald City]] with the [[Scarecrow]], the [[Tin Woodman]] and the [[Cowardly Lion]]. The [[Silver Shoes]] take her home.

[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Toto</title><ns>0</ns><id>3</id>
    <revision><text xml:space="preserve">{{Character
| species = Dog
| home = [[Kansas]]
| owner = [[Dorothy Gale]]
| first_appearance = [[The Wonderful Wizard of Oz]]
}}
'''Toto''' is the little black dog of [[Dorothy Gale|Dorothy]]. In the [[Emerald City]] he tips over the screen that hides the [[Wizard of Oz|Wizard]].

[[Category:Animals]]</text></revision>
  </page>
  <page>
    <title>Scarecrow</title><ns>0</ns><id>4</id>
    <revision><text xml:space="preserve">{{Character
| species = Scarecrow
| home = [[Munchkin Country]]
| first_appearance = [[The Wonderful Wizard of Oz]]
}}
The '''Scarecrow''' is a man of straw whom [[Dorothy Gale|Dorothy]] lifts from a pole beside the [[Yellow Brick Road]]. He asks the [[Wizard of Oz|Wizard]] for brains, and rules the [[Emerald City]] until [[Jinjur]] takes it. His best friend is the [[Tin Woodman]].

[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Tin Woodman</title><ns>0</ns><id>5</id>
    <revision><text xml:space="preserve">{{Character
| home = [[Winkie Country]]
| first_appearance = [[The Wonderful Wizard of Oz]]
}}
The '''Tin Woodman''', born '''Nick Chopper''', lost his limbs to an axe enchanted by the [[Wicked Witch of the East]]. [[Dorothy Gale|Dorothy]] and the [[Scarecrow]] oil his rusted joints. He asks the [[Wizard of Oz|Wizard]] for a heart, and becomes the emperor of the [[Winkie Country]].

[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Cowardly Lion</title><ns>0</ns><id>6</id>
    <revision><text xml:space="preserve">{{Character
| species = Lion
| first_appearance = [[The Wonderful Wizard of Oz]]
}}
The '''Cowardly Lion''' joins [[Dorothy Gale|Dorothy]] after she slaps him for trying to bite [[Toto]]. He asks the [[Wizard of Oz|Wizard]] for courage, and later draws the chariot of [[Princess Ozma|Ozma]].

[[Category:Animals]]</text></revision>
  </page>
  <page>
    <title>Wizard of Oz</title><ns>0</ns><id>7</id>
    <revision><text xml:space="preserve">{{Character
| species = Human
| home = [[Emerald City]]
| first_appearance = [[The Wonderful Wizard of Oz]]
}}
The '''Wizard of Oz''' is a circus balloonist from Omaha, in the {{w|United States}}, who rules the [[Emerald City]] by tricks. He sends [[Dorothy Gale|Dorothy]] to kill the [[Wicked Witch of the West]]. Later [[Glinda]] teaches him real magic.

[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Glinda</title><ns>0</ns><id>8</id>
    <revision><text xml:space="preserve">{{Character
| home = [[Quadling Country]]
| first_appearance = [[The Wonderful Wizard of Oz]]
}}
'''Glinda''' is the good witch who rules the [[Quadling Country]]. She tells [[Dorothy Gale|Dorothy]] the power of the [[Silver Shoes]], and forces [[Mombi]] to restore [[Princess Ozma|Ozma]].

[[Category:Witches]]</text></revision>
  </page>
  <page>
    <title>Wicked Witch of the West</title><ns>0</ns><id>9</id>
    <revision><text xml:space="preserve">{{Character
| home = [[Winkie Country]]
| first_appearance = [[The Wonderful Wizard of Oz]]
}}
The '''Wicked Witch of the West''' enslaves the [[Winkie Country]]. She sends the [[Winged Monkeys]] against [[Dorothy Gale|Dorothy]] and the [[Cowardly Lion|Lion]], steals one of the [[Silver Shoes]], and is melted by a bucket of water.

[[Category:Witches]]</text></revision>
  </page>
  <page>
    <title>Wicked Witch of the East</title><ns>0</ns><id>10</id>
    <revision><text xml:space="preserve">{{Character
| home = [[Munchkin Country]]
| first_appearance = [[The Wonderful Wizard of Oz]]
}}
The '''Wicked Witch of the East''' rules the [[Munchkin]]s until the house of [[Dorothy Gale|Dorothy]] falls on her. Only her [[Silver Shoes]] are left.

[[Category:Witches]]</text></revision>
  </page>
  <page>
    <title>Mombi</title><ns>0</ns><id>11</id>
    <revision><text xml:space="preserve">{{Character
| home = [[Gillikin Country]]
| first_appearance = [[The Marvelous Land of Oz]]
}}
'''Mombi''' is an old witch of the [[Gillikin Country]], who hides [[Princess Ozma|Ozma]] in the shape of a boy. She brings [[Jack Pumpkinhead]] to life, helps [[Jinjur]], and is caught by [[Glinda]].

[[Category:Witches]]</text></revision>
  </page>
  <page>
    <title>Princess Ozma</title><ns>0</ns><id>12</id>
    <revision><text xml:space="preserve">{{Character
| home = [[Emerald City]]
| first_appearance = [[The Marvelous Land of Oz]]
}}
'''Princess Ozma''' is the rightful ruler of the [[Land of Oz]], whom [[Mombi]] raised as the boy '''Tip'''. She reigns in the [[Emerald City]], and her closest friend is [[Dorothy Gale|Dorothy]].

[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Jack Pumpkinhead</title><ns>0</ns><id>13</id>
    <revision><text xml:space="preserve">{{Character
| maker = [[Princess Ozma]]
| first_appearance = [[The Marvelous Land of Oz]]
}}
'''Jack Pumpkinhead''' is a wooden man whom [[Princess Ozma|Tip]] builds to frighten [[Mombi]]. He rides the [[Sawhorse]] to the [[Emerald City]], where he meets the [[Scarecrow]].

[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Jinjur</title><ns>0</ns><id>14</id>
    <revision><text xml:space="preserve">{{Character
| species = Human
| home = [[Munchkin Country]]
| first_appearance = [[The Marvelous Land of Oz]]
}}
General '''Jinjur''' leads an army of girls with knitting needles, and takes the [[Emerald City]] from the [[Scarecrow]]. [[Glinda]] defeats her.

[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Tik-Tok</title><ns>0</ns><id>15</id>
    <revision><text xml:space="preserve">{{Character
| species = Machine
| first_appearance = [[Ozma of Oz]]
}}
'''Tik-Tok''' is a clockwork man of copper, whom [[Dorothy Gale|Dorothy]] and [[Billina]] find in the land of Ev. He goes with them to face the [[Nome King]].

[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Billina</title><ns>0</ns><id>16</id>
    <revision><text xml:space="preserve">{{Character
| species = Hen
| first_appearance = [[Ozma of Oz]]
}}
'''Billina''' is a yellow hen who is washed ashore with [[Dorothy Gale|Dorothy]]. The [[Scarecrow]] throws her eggs at the [[Nome King]].

[[Category:Animals]]</text></revision>
  </page>
  <page>
    <title>Nome King</title><ns>0</ns><id>17</id>
    <revision><text xml:space="preserve">{{Character
| species = Nome
| first_appearance = [[Ozma of Oz]]
}}
The '''Nome King''' rules under the ground, and fears eggs. He turns [[Princess Ozma|Ozma]] into an ornament, and loses his magic belt to [[Dorothy Gale|Dorothy]]. Later he tunnels to the [[Emerald City]] for revenge.

[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Aunt Em</title><ns>0</ns><id>18</id>
    <revision><text xml:space="preserve">{{Character
| species = Human
| home = [[Kansas]]
| spouse = [[Uncle Henry]]
| first_appearance = [[The Wonderful Wizard of Oz]]
}}
'''Aunt Em''' brings up [[Dorothy Gale|Dorothy]] on a farm in [[Kansas]], with her husband [[Uncle Henry]].

[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Uncle Henry</title><ns>0</ns><id>19</id>
    <revision><text xml:space="preserve">{{Character
| species = Human
| home = [[Kansas]]
| spouse = [[Aunt Em]]
| first_appearance = [[The Wonderful Wizard of Oz]]
}}
'''Uncle Henry''' is a farmer in [[Kansas]]. When he cannot pay his mortgage, [[Princess Ozma|Ozma]] brings him and [[Aunt Em]] to join [[Dorothy Gale|Dorothy]] in the [[Emerald City]].

[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Munchkin</title><ns>0</ns><id>20</id>
    <revision><text xml:space="preserve">The '''Munchkins''' are the people of the [[Munchkin Country]]. They thank [[Dorothy Gale|Dorothy]] for freeing them from the [[Wicked Witch of the East]].

[[Category:Peoples]]</text></revision>
  </page>
  <page>
    <title>Winged Monkeys</title><ns>0</ns><id>21</id>
    <revision><text xml:space="preserve">The '''Winged Monkeys''' must obey three times whoever owns the Golden Cap: the [[Wicked Witch of the West]], then [[Dorothy Gale|Dorothy]], and last [[Glinda]], who frees them.

[[Category:Peoples]]</text></revision>
  </page>
  <page>
    <title>Land of Oz</title><ns>0</ns><id>22</id>
    <revision><text xml:space="preserve">{{Location
| capital = [[Emerald City]]
| ruler = [[Princess Ozma]]
}}
The '''Land of Oz''' is a magic country ringed by desert. Its four parts are the [[Munchkin Country]], the [[Winkie Country]], the [[Quadling Country]] and the [[Gillikin Country]], with the [[Emerald City]] at the centre.

{{Wikipedia}}

[[Category:Locations]]</text></revision>
  </page>
  <page>
    <title>Emerald City</title><ns>0</ns><id>23</id>
    <revision><text xml:space="preserve">{{Location
| country = [[Land of Oz]]
| ruler = [[Princess Ozma]]
| colour = Green
}}
The '''Emerald City''' is the capital of [[Land of Oz|Oz]], at the end of the [[Yellow Brick Road]]. The [[Wizard of Oz|Wizard]] had it built, and made everyone there wear green spectacles. The [[Scarecrow]] and then [[Princess Ozma|Ozma]] rule it after him.

[[Category:Locations]]</text></revision>
  </page>
  <page>
    <title>Munchkin Country</title><ns>0</ns><id>24</id>
    <revision><text xml:space="preserve">{{Location
| country = [[Land of Oz]]
| colour = Blue
}}
The '''Munchkin Country''' is the east of [[Land of Oz|Oz]], where the [[Munchkin]]s live and the [[Yellow Brick Road]] begins.

[[Category:Locations]]</text></revision>
  </page>
  <page>
    <title>Winkie Country</title><ns>0</ns><id>25</id>
    <revision><text xml:space="preserve">{{Location
| country = [[Land of Oz]]
| ruler = [[Tin Woodman]]
| colour = Yellow
}}
The '''Winkie Country''' is the west of [[Land of Oz|Oz]]. The [[Tin Woodman]] rules it after the [[Wicked Witch of the West]].

[[Category:Locations]]</text></revision>
  </page>
  <page>
    <title>Quadling Country</title><ns>0</ns><id>26</id>
    <revision><text xml:space="preserve">{{Location
| country = [[Land of Oz]]
| ruler = [[Glinda]]
| colour = Red
}}
The '''Quadling Country''' is the south of [[Land of Oz|Oz]], where [[Glinda]] has her castle.

[[Category:Locations]]</text></revision>
  </page>
  <page>
    <title>Gillikin Country</title><ns>0</ns><id>27</id>
    <revision><text xml:space="preserve">{{Location
| country = [[Land of Oz]]
| colour = Purple
}}
The '''Gillikin Country''' is the north of [[Land of Oz|Oz]], where [[Princess Ozma|Tip]] grows up with [[Mombi]].

[[Category:Locations]]</text></revision>
  </page>
  <page>
    <title>Yellow Brick Road</title><ns>0</ns><id>28</id>
    <revision><text xml:space="preserve">{{Location
| country = [[Land of Oz]]
}}
The '''Yellow Brick Road''' leads from the [[Munchkin Country]] to the [[Emerald City]]. Along it [[Dorothy Gale|Dorothy]] and [[Toto]] meet the [[Scarecrow]], the [[Tin Woodman]] and the [[Cowardly Lion|Lion]].

[[Category:Locations]]</text></revision>
  </page>
  <page>
    <title>Kansas</title><ns>0</ns><id>29</id>
    <revision><text xml:space="preserve">{{Location
| country = United States
}}
'''Kansas''' is the grey prairie where [[Dorothy Gale|Dorothy]] lives with [[Toto]], [[Aunt Em]] and [[Uncle Henry]] until the cyclone comes. The real {{w|Kansas}} is a state of the {{w|United States}}.

[[Category:Locations]]</text></revision>
  </page>
  <page>
    <title>Silver Shoes</title><ns>0</ns><id>30</id>
    <revision><text xml:space="preserve">The '''Silver Shoes''' pass from the [[Wicked Witch of the East]] to [[Dorothy Gale|Dorothy]]. They carry her to [[Kansas]] in three steps, and are lost in the desert on the way.

[[Category:Magic objects]]</text></revision>
  </page>
  <page>
    <title>The Wonderful Wizard of Oz</title><ns>0</ns><id>31</id>
    <revision><text xml:space="preserve">{{Book
| author = [[L. Frank Baum]]
| published = 1900
}}
'''''The Wonderful Wizard of Oz''''' is the first book, published in {{w|Chicago}}. It tells how [[Dorothy Gale|Dorothy]] comes to [[Land of Oz|Oz]], unmasks the [[Wizard of Oz|Wizard]] and returns to [[Kansas]].

{{Wikipedia}}

[[Category:Books]]</text></revision>
  </page>
  <page>
    <title>The Marvelous Land of Oz</title><ns>0</ns><id>32</id>
    <revision><text xml:space="preserve">{{Book
| author = [[L. Frank Baum]]
| published = 1904
}}
'''''The Marvelous Land of Oz''''' is the second book. [[Princess Ozma|Tip]] runs away from [[Mombi]] with [[Jack Pumpkinhead]], and helps the [[Scarecrow]] against [[Jinjur]].

[[Category:Books]]</text></revision>
  </page>
  <page>
    <title>Ozma of Oz</title><ns>0</ns><id>33</id>
    <revision><text xml:space="preserve">{{Book
| author = [[L. Frank Baum]]
| published = 1907
}}
'''''Ozma of Oz''''' is the third book. [[Dorothy Gale|Dorothy]], [[Tik-Tok]] and [[Princess Ozma|Ozma]] free the royal family of Ev from the [[Nome King]].

[[Category:Books]]</text></revision>
  </page>
  <page>
    <title>L. Frank Baum</title><ns>0</ns><id>34</id>
    <revision><text xml:space="preserve">'''L. Frank Baum''' wrote fourteen novels about [[Land of Oz|Oz]], beginning with ''[[The Wonderful Wizard of Oz]]''. {{w|L. Frank Baum}} spent his last years in {{w|California}}.

[[Category:Authors]]</text></revision>
  </page>
  <page>
    <title>Wicked Witch</title><ns>0</ns><id>35</id>
    <revision><text xml:space="preserve">'''Wicked Witch''' may refer to:
* [[Wicked Witch of the East]]
* [[Wicked Witch of the West]]
{{Disambiguation}}</text></revision>
  </page>
  <page>
    <title>Template:W</title><ns>10</ns><id>36</id>
    <revision><text xml:space="preserve">[[wikipedia:{{{1}}}|{{{2|{{{1}}}}}}]]</text></revision>
  </page>
  <page>
    <title>Dorothy</title><ns>0</ns><id>37</id><redirect title="Dorothy Gale" />
    <revision><text xml:space="preserve">#REDIRECT [[Dorothy Gale]]</text></revision>
  </page>
  <page>
    <title>Tin Man</title><ns>0</ns><id>38</id><redirect title="Tin Woodman" />
    <revision><text xml:space="preserve">#REDIRECT [[Tin Woodman]]</text></revision>
  </page>
  <page>
    <title>Nick Chopper</title><ns>0</ns><id>39</id><redirect title="Tin Woodman" />
    <revision><text xml:space="preserve">#REDIRECT [[Tin Woodman]]</text></revision>
  </page>
  <page>
    <title>Oscar Diggs</title><ns>0</ns><id>40</id><redirect title="Wizard of Oz" />
    <revision><text xml:space="preserve">#REDIRECT [[Wizard of Oz]]</text></revision>
  </page>
  <page>
    <title>The Wizard</title><ns>0</ns><id>41</id><redirect title="Wizard of Oz" />
    <revision><text xml:space="preserve">#REDIRECT [[Wizard of Oz]]</text></revision>
  </page>
  <page>
    <title>Glinda the Good</title><ns>0</ns><id>42</id><redirect title="Glinda" />
    <revision><text xml:space="preserve">#REDIRECT [[Glinda]]</text></revision>
  </page>
  <page>
    <title>Ozma</title><ns>0</ns><id>43</id><redirect title="Princess Ozma" />
    <revision><text xml:space="preserve">#REDIRECT [[Princess Ozma]]</text></revision>
  </page>
  <page>
    <title>Tip</title><ns>0</ns><id>44</id><redirect title="Princess Ozma" />
    <revision><text xml:space="preserve">#REDIRECT [[Princess Ozma]]</text></revision>
  </page>
  <page>
    <title>General Jinjur</title><ns>0</ns><id>45</id><redirect title="Jinjur" />
    <revision><text xml:space="preserve">#REDIRECT [[Jinjur]]</text></revision>
  </page>
  <page>
    <title>Ruggedo</title><ns>0</ns><id>46</id><redirect title="Nome King" />
    <revision><text xml:space="preserve">#REDIRECT [[Nome King]]</text></revision>
  </page>
  <page>
    <title>Roquat</title><ns>0</ns><id>47</id><redirect title="Nome King" />
    <revision><text xml:space="preserve">#REDIRECT [[Nome King]]</text></revision>
  </page>
  <page>
    <title>Munchkins</title><ns>0</ns><id>48</id><redirect title="Munchkin" />
    <revision><text xml:space="preserve">#REDIRECT [[Munchkin]]</text></revision>
  </page>
  <page>
    <title>Flying Monkeys</title><ns>0</ns><id>49</id><redirect title="Winged Monkeys" />
    <revision><text xml:space="preserve">#REDIRECT [[Winged Monkeys]]</text></revision>
  </page>
  <page>
    <title>Oz</title><ns>0</ns><id>50</id><redirect title="Land of Oz" />
    <revision><text xml:space="preserve">#REDIRECT [[Land of Oz]]</text></revision>
  </page>
  <page>
    <title>Road of yellow brick</title><ns>0</ns><id>51</id><redirect title="Yellow Brick Road" />
    <revision><text xml:space="preserve">#REDIRECT [[Yellow Brick Road]]</text></revision>
  </page>
  <page>
    <title>Baum</title><ns>0</ns><id>52</id><redirect title="L. Frank Baum" />
    <revision><text xml:space="preserve">#REDIRECT [[L. Frank Baum]]</text></revision>
  </page>
  <page>
    <title>Category:Animals</title><ns>14</ns><id>53</id>
    <revision><text xml:space="preserve">[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Category:Witches</title><ns>14</ns><id>54</id>
    <revision><text xml:space="preserve">[[Category:Characters]]</text></revision>
  </page>
</mediawiki>
