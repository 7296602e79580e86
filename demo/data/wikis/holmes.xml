<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <siteinfo>
    <sitename>Sherlock Holmes Wiki</sitename>
    <base>https://holmes.example.org/wiki/Main_Page</base>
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
    <revision><text xml:space="preserve">This wiki is about [[wikipedia:Sherlock Holmes|Sherlock Holmes]], in the stories of [[Arthur Conan Doyle]]. Begin with [[Sherlock Holmes|Holmes]] himself, [[John Watson|Dr. Watson]] or their rooms at [[221B Baker Street]].</text></revision>
  </page>
  <page>
    <title>Sherlock Holmes</title><ns>0</ns><id>2</id>
    <revision><text xml:space="preserve">{{Character
| occupation = Consulting detective
| residence = [[221B Baker Street]]
| brother = [[Mycroft Holmes]]
| first_appearance = [[A Study in Scarlet]]
}}
'''Sherlock Holmes''' is a consulting detective in [[London]], who shares rooms in [[221B Baker Street|Baker Street]] with [[John Watson|Dr. Watson]]. [[Inspector Lestrade|Lestrade]] and [[Tobias Gregson|Gregson]] of [[Scotland Yard]] bring him the cases that baffle them. He plays the violin, smokes a pipe and reasons from small clues.

He is outwitted by [[Irene Adler]], and fights [[Professor Moriarty]] at the [[Reichenbach Falls]].

{{Wikipedia}}

[[Category:Detectives]]</text></revision>
  </page>
  <page>
    <title>John Watson</title><ns>0</ns><id>3</id>
    <revision><text xml:space="preserve">{{Character
| occupation = Doctor
| residence = [[221B Baker Street]]
| spouse = [[Mary Morstan]]
| first_appearance = [[A Study in Scarlet]]
}}
'''John Watson''' is the friend of [[Sherlock Holmes]], and tells most of his cases. An army surgeon wounded in [[wikipedia:Afghanistan|Afghanistan]], he comes to [[London]], where [[Stamford]] introduces him to [[Sherlock Holmes|Holmes]]. He marries [[Mary Morstan]], and often brings his revolver. Wikipedia calls [[wikipedia:Dr. Watson|John Watson]] by his title.

[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Mycroft Holmes</title><ns>0</ns><id>4</id>
    <revision><text xml:space="preserve">{{Character
| occupation = Government official
| residence = [[London]]
| brother = [[Sherlock Holmes]]
| first_appearance = [[The Greek Interpreter]]
}}
'''Mycroft Holmes''' is the brother of [[Sherlock Holmes]], seven years older and an even better observer. He works for the government of the [[wikipedia:United Kingdom|United Kingdom]] and spends his evenings at the [[Diogenes Club]]. In ''[[The Final Problem]]'' he drives [[John Watson|Watson]] across [[London]], disguised as a coachman.

[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Mrs. Hudson</title><ns>0</ns><id>5</id>
    <revision><text xml:space="preserve">{{Character
| occupation = Landlady
| residence = [[221B Baker Street]]
}}
'''Mrs. Hudson''' is the landlady of [[Sherlock Holmes|Holmes]] and [[John Watson|Watson]] in [[221B Baker Street|Baker Street]]. In ''[[The Empty House]]'' she turns the wax bust that deceives [[Sebastian Moran|Colonel Moran]].

[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Inspector Lestrade</title><ns>0</ns><id>6</id>
    <revision><text xml:space="preserve">{{Character
| occupation = Police inspector
| employer = [[Scotland Yard]]
| first_appearance = [[A Study in Scarlet]]
}}
'''Inspector Lestrade''' is a detective of [[Scotland Yard]] and the rival of [[Tobias Gregson|Gregson]]. He often calls at [[221B Baker Street|Baker Street]] to consult [[Sherlock Holmes|Holmes]], and comes from [[London]] to [[Dartmoor]] at the end of ''[[The Hound of the Baskervilles]]''.

[[Category:Detectives]]</text></revision>
  </page>
  <page>
    <title>Tobias Gregson</title><ns>0</ns><id>7</id>
    <revision><text xml:space="preserve">{{Character
| occupation = Police inspector
| employer = [[Scotland Yard]]
| first_appearance = [[A Study in Scarlet]]
}}
'''Tobias Gregson''' is an inspector whom [[Sherlock Holmes|Holmes]] thinks the smartest at [[Scotland Yard]]. He and [[Inspector Lestrade|Lestrade]] both hunt the murderer who proves to be [[Jefferson Hope]].

[[Category:Detectives]]</text></revision>
  </page>
  <page>
    <title>Professor Moriarty</title><ns>0</ns><id>8</id>
    <revision><text xml:space="preserve">{{Character
| occupation = Mathematician
| ally = [[Sebastian Moran]]
| first_appearance = [[The Final Problem]]
}}
'''Professor Moriarty''' is the organiser of half the crime in [[London]]. When [[Sherlock Holmes|Holmes]] breaks up his gang, he follows the detective and [[John Watson|Watson]] to [[wikipedia:Switzerland|Switzerland]], and dies at the [[Reichenbach Falls]]. His chief of staff is [[Sebastian Moran|Colonel Moran]].

[[Category:Villains]]</text></revision>
  </page>
  <page>
    <title>Sebastian Moran</title><ns>0</ns><id>9</id>
    <revision><text xml:space="preserve">{{Character
| occupation = Soldier
| ally = [[Professor Moriarty]]
| first_appearance = [[The Empty House]]
}}
Colonel '''Sebastian Moran''' is a marksman who served in [[wikipedia:India|India]], and then under [[Professor Moriarty|Moriarty]]. [[Sherlock Holmes|Holmes]] calls him the second most dangerous man in [[London]]. [[Inspector Lestrade|Lestrade]] arrests him after he fires an air gun across [[221B Baker Street|Baker Street]].

[[Category:Villains]]</text></revision>
  </page>
  <page>
    <title>Irene Adler</title><ns>0</ns><id>10</id>
    <revision><text xml:space="preserve">{{Character
| occupation = Singer
| residence = [[London]]
| first_appearance = [[A Scandal in Bohemia]]
}}
'''Irene Adler''' is an opera singer from the [[wikipedia:United States|United States]] who keeps a photograph of herself with the [[King of Bohemia]]. She sees through the disguise of [[Sherlock Holmes|Holmes]], and leaves [[London]] with her new husband.

[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>King of Bohemia</title><ns>0</ns><id>11</id>
    <revision><text xml:space="preserve">{{Character
| occupation = King
| first_appearance = [[A Scandal in Bohemia]]
}}
The '''King of Bohemia''' comes masked to [[221B Baker Street|Baker Street]], to ask [[Sherlock Holmes|Holmes]] to recover a photograph from [[Irene Adler]].

[[Category:Clients]]</text></revision>
  </page>
  <page>
    <title>Mary Morstan</title><ns>0</ns><id>12</id>
    <revision><text xml:space="preserve">{{Character
| occupation = Governess
| spouse = [[John Watson]]
| first_appearance = [[The Sign of the Four]]
}}
'''Mary Morstan''' is a governess who consults [[Sherlock Holmes|Holmes]] about her father, who vanished in [[London]] on his return from [[wikipedia:India|India]]. She loses a treasure to [[Jonathan Small]], and marries [[John Watson|Watson]].

[[Category:Clients]]</text></revision>
  </page>
  <page>
    <title>Jonathan Small</title><ns>0</ns><id>13</id>
    <revision><text xml:space="preserve">{{Character
| occupation = Soldier
| first_appearance = [[The Sign of the Four]]
}}
'''Jonathan Small''' is a one-legged convict who comes to [[London]] for the Agra treasure. [[Sherlock Holmes|Holmes]] tracks him with the dog [[Toby]] and the [[Baker Street Irregulars]], and catches him on the [[wikipedia:River Thames|Thames]].

[[Category:Villains]]</text></revision>
  </page>
  <page>
    <title>Toby</title><ns>0</ns><id>14</id>
    <revision><text xml:space="preserve">{{Character
| species = Dog
| first_appearance = [[The Sign of the Four]]
}}
'''Toby''' is the dog that [[John Watson|Watson]] fetches so that [[Sherlock Holmes|Holmes]] can follow a trail of creosote across [[London]].

[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Jefferson Hope</title><ns>0</ns><id>15</id>
    <revision><text xml:space="preserve">{{Character
| occupation = Cab driver
| first_appearance = [[A Study in Scarlet]]
}}
'''Jefferson Hope''' follows two men from the [[wikipedia:United States|United States]] to [[London]], and kills them in revenge. [[Sherlock Holmes|Holmes]] handcuffs him in [[221B Baker Street|Baker Street]], before the eyes of [[Inspector Lestrade|Lestrade]] and [[Tobias Gregson|Gregson]].

[[Category:Villains]]</text></revision>
  </page>
  <page>
    <title>Stamford</title><ns>0</ns><id>16</id>
    <revision><text xml:space="preserve">{{Character
| first_appearance = [[A Study in Scarlet]]
}}
'''Stamford''' once worked under [[John Watson|Watson]] in a [[London]] hospital. He introduces him to [[Sherlock Holmes]], who wants someone to share his rooms.

[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Henry Baskerville</title><ns>0</ns><id>17</id>
    <revision><text xml:space="preserve">{{Character
| residence = [[Baskerville Hall]]
| first_appearance = [[The Hound of the Baskervilles]]
}}
Sir '''Henry Baskerville''' comes from [[wikipedia:Canada|Canada]] to inherit [[Baskerville Hall]]. He loses two boots in [[London]], and [[Sherlock Holmes|Holmes]] sends [[John Watson|Watson]] to guard him on [[Dartmoor]], where [[Jack Stapleton|Stapleton]] plots his death.

[[Category:Clients]]</text></revision>
  </page>
  <page>
    <title>Jack Stapleton</title><ns>0</ns><id>18</id>
    <revision><text xml:space="preserve">{{Character
| occupation = Naturalist
| residence = [[Dartmoor]]
| first_appearance = [[The Hound of the Baskervilles]]
}}
'''Jack Stapleton''' is a naturalist on [[Dartmoor]], and secretly an heir to [[Baskerville Hall]]. He sets a hound on [[Henry Baskerville|Sir Henry]], and flees from [[Sherlock Holmes|Holmes]] into the Grimpen Mire.

[[Category:Villains]]</text></revision>
  </page>
  <page>
    <title>Baker Street Irregulars</title><ns>0</ns><id>19</id>
    <revision><text xml:space="preserve">The '''Baker Street Irregulars''' are street boys of [[London]], led by [[Wiggins]], whom [[Sherlock Holmes|Holmes]] pays a shilling a day. They find [[Jefferson Hope]] for him, and dismay [[Mrs. Hudson]].

[[Category:Organisations]]</text></revision>
  </page>
  <page>
    <title>Scotland Yard</title><ns>0</ns><id>20</id>
    <revision><text xml:space="preserve">{{Location
| city = [[London]]
}}
'''Scotland Yard''' is the headquarters of the police of [[London]]. Its inspectors [[Inspector Lestrade|Lestrade]] and [[Tobias Gregson|Gregson]] often get the credit for the work of [[Sherlock Holmes|Holmes]]. The real [[wikipedia:Scotland Yard|Scotland Yard]] dates from 1829.

[[Category:Organisations]]</text></revision>
  </page>
  <page>
    <title>Diogenes Club</title><ns>0</ns><id>21</id>
    <revision><text xml:space="preserve">{{Location
| city = [[London]]
}}
The '''Diogenes Club''' is a club in [[London]] whose members may not talk to each other. [[Mycroft Holmes|Mycroft]] is one of its founders, and meets [[John Watson|Watson]] there in ''[[The Greek Interpreter]]''.

[[Category:Organisations]]</text></revision>
  </page>
  <page>
    <title>London</title><ns>0</ns><id>22</id>
    <revision><text xml:space="preserve">{{Location
| country = England
}}
'''London''' is the city of fog, gas lamps and hansom cabs where [[Sherlock Holmes]] lives and works. [[221B Baker Street]], [[Scotland Yard]] and the [[Diogenes Club]] are all there, and [[Professor Moriarty|Moriarty]] rules its criminals. It is the Victorian [[wikipedia:London|London]], on the [[wikipedia:River Thames|Thames]].

[[Category:Locations]]</text></revision>
  </page>
  <page>
    <title>221B Baker Street</title><ns>0</ns><id>23</id>
    <revision><text xml:space="preserve">{{Location
| city = [[London]]
| owner = [[Mrs. Hudson]]
}}
'''221B Baker Street''' is the address in [[London]] where [[Sherlock Holmes|Holmes]] and [[John Watson|Watson]] lodge with [[Mrs. Hudson]]. Seventeen steps lead up to their sitting room. At that time the real [[wikipedia:Baker Street|Baker Street]] had no such number.

[[Category:Locations]]</text></revision>
  </page>
  <page>
    <title>Dartmoor</title><ns>0</ns><id>24</id>
    <revision><text xml:space="preserve">{{Location
| country = England
}}
'''Dartmoor''' is the moor in [[wikipedia:Devon|Devon]] where [[Baskerville Hall]] stands, and where [[Sherlock Holmes|Holmes]] hides in a stone hut to watch [[Jack Stapleton|Stapleton]]. The real [[wikipedia:Dartmoor|Dartmoor]] lies east of [https://arthur.example.org/wiki/Cornwall Cornwall].

[[Category:Locations]]</text></revision>
  </page>
  <page>
    <title>Baskerville Hall</title><ns>0</ns><id>25</id>
    <revision><text xml:space="preserve">{{Location
| region = [[Dartmoor]]
| owner = [[Henry Baskerville]]
}}
'''Baskerville Hall''' is the house on [[Dartmoor]] that [[Henry Baskerville|Sir Henry]] inherits. [[John Watson|Watson]] stays there, and writes reports for [[Sherlock Holmes|Holmes]], who he thinks is in [[London]].

[[Category:Locations]]</text></revision>
  </page>
  <page>
    <title>Reichenbach Falls</title><ns>0</ns><id>26</id>
    <revision><text xml:space="preserve">{{Location
| country = Switzerland
}}
The '''Reichenbach Falls''' are a waterfall in the [[wikipedia:Alps|Alps]] of [[wikipedia:Switzerland|Switzerland]]. In ''[[The Final Problem]]'', [[John Watson|Watson]] believes that both [[Sherlock Holmes|Holmes]] and [[Professor Moriarty|Moriarty]] have fallen to their deaths there.

[[Category:Locations]]</text></revision>
  </page>
  <page>
    <title>A Study in Scarlet</title><ns>0</ns><id>27</id>
    <revision><text xml:space="preserve">{{Story
| author = [[Arthur Conan Doyle]]
| published = 1887
| villain = [[Jefferson Hope]]
}}
'''''A Study in Scarlet''''' is the novel in which [[John Watson|Watson]] meets [[Sherlock Holmes|Holmes]] and moves to [[221B Baker Street|Baker Street]]. [[Tobias Gregson|Gregson]] and [[Inspector Lestrade|Lestrade]] call them to a body in an empty house in [[London]].

[[Category:Stories]]</text></revision>
  </page>
  <page>
    <title>The Sign of the Four</title><ns>0</ns><id>28</id>
    <revision><text xml:space="preserve">{{Story
| author = [[Arthur Conan Doyle]]
| published = 1890
| villain = [[Jonathan Small]]
}}
'''''The Sign of the Four''''' is the second novel. [[Mary Morstan]] brings [[Sherlock Holmes|Holmes]] a case that leads to a stolen treasure, and to a chase after [[Jonathan Small]] by steam launch.

[[Category:Stories]]</text></revision>
  </page>
  <page>
    <title>A Scandal in Bohemia</title><ns>0</ns><id>29</id>
    <revision><text xml:space="preserve">{{Story
| author = [[Arthur Conan Doyle]]
| published = 1891
}}
'''A Scandal in Bohemia''' is the first short story. The [[King of Bohemia]] hires [[Sherlock Holmes|Holmes]], and [[John Watson|Watson]] throws a smoke rocket into the house of [[Irene Adler]].

[[Category:Stories]]</text></revision>
  </page>
  <page>
    <title>The Greek Interpreter</title><ns>0</ns><id>30</id>
    <revision><text xml:space="preserve">{{Story
| author = [[Arthur Conan Doyle]]
| published = 1893
}}
'''The Greek Interpreter''' is the short story in which [[Sherlock Holmes|Holmes]] takes [[John Watson|Watson]] to the [[Diogenes Club]] to meet [[Mycroft Holmes|Mycroft]].

[[Category:Stories]]</text></revision>
  </page>
  <page>
    <title>The Final Problem</title><ns>0</ns><id>31</id>
    <revision><text xml:space="preserve">{{Story
| author = [[Arthur Conan Doyle]]
| published = 1893
| villain = [[Professor Moriarty]]
}}
'''The Final Problem''' is the short story in which [[Sherlock Holmes|Holmes]] and [[John Watson|Watson]] flee [[London]], and [[Professor Moriarty|Moriarty]] overtakes them at the [[Reichenbach Falls]].

[[Category:Stories]]</text></revision>
  </page>
  <page>
    <title>The Hound of the Baskervilles</title><ns>0</ns><id>32</id>
    <revision><text xml:space="preserve">{{Story
| author = [[Arthur Conan Doyle]]
| published = 1902
| villain = [[Jack Stapleton]]
}}
'''''The Hound of the Baskervilles''''' is the third novel. [[Sherlock Holmes|Holmes]] and [[John Watson|Watson]] save [[Henry Baskerville]] from a hound that haunts [[Dartmoor]].

{{Wikipedia}}

[[Category:Stories]]</text></revision>
  </page>
  <page>
    <title>The Empty House</title><ns>0</ns><id>33</id>
    <revision><text xml:space="preserve">{{Story
| author = [[Arthur Conan Doyle]]
| published = 1903
| villain = [[Sebastian Moran]]
}}
'''The Empty House''' is the short story in which [[Sherlock Holmes|Holmes]] returns to [[London]], three years after the [[Reichenbach Falls]], and traps [[Sebastian Moran|Colonel Moran]] with the help of [[Mrs. Hudson]].

[[Category:Stories]]</text></revision>
  </page>
  <page>
    <title>Arthur Conan Doyle</title><ns>0</ns><id>34</id>
    <revision><text xml:space="preserve">'''Arthur Conan Doyle''' created [[Sherlock Holmes]], tried to be rid of him in ''[[The Final Problem]]'', and brought him back in ''[[The Empty House]]''. [[wikipedia:Arthur Conan Doyle|Arthur Conan Doyle]] was born in [[wikipedia:Edinburgh|Edinburgh]].

[[Category:Authors]]</text></revision>
  </page>
  <page>
    <title>Holmes (disambiguation)</title><ns>0</ns><id>35</id>
    <revision><text xml:space="preserve">'''Holmes''' may refer to:
* [[Sherlock Holmes]], the detective
* [[Mycroft Holmes]], his brother
{{Disambiguation}}</text></revision>
  </page>
  <page>
    <title>Holmes</title><ns>0</ns><id>36</id><redirect title="Sherlock Holmes" />
    <revision><text xml:space="preserve">#REDIRECT [[Sherlock Holmes]]</text></revision>
  </page>
  <page>
    <title>Sherlock</title><ns>0</ns><id>37</id><redirect title="Sherlock Holmes" />
    <revision><text xml:space="preserve">#REDIRECT [[Sherlock Holmes]]</text></revision>
  </page>
  <page>
    <title>Dr. Watson</title><ns>0</ns><id>38</id><redirect title="John Watson" />
    <revision><text xml:space="preserve">#REDIRECT [[John Watson]]</text></revision>
  </page>
  <page>
    <title>Doctor Watson</title><ns>0</ns><id>39</id><redirect title="John Watson" />
    <revision><text xml:space="preserve">#REDIRECT [[John Watson]]</text></revision>
  </page>
  <page>
    <title>John H. Watson</title><ns>0</ns><id>40</id><redirect title="John Watson" />
    <revision><text xml:space="preserve">#REDIRECT [[John Watson]]</text></revision>
  </page>
  <page>
    <title>Mycroft</title><ns>0</ns><id>41</id><redirect title="Mycroft Holmes" />
    <revision><text xml:space="preserve">#REDIRECT [[Mycroft Holmes]]</text></revision>
  </page>
  <page>
    <title>Mrs Hudson</title><ns>0</ns><id>42</id><redirect title="Mrs. Hudson" />
    <revision><text xml:space="preserve">#REDIRECT [[Mrs. Hudson]]</text></revision>
  </page>
  <page>
    <title>Lestrade</title><ns>0</ns><id>43</id><redirect title="Inspector Lestrade" />
    <revision><text xml:space="preserve">#REDIRECT [[Inspector Lestrade]]</text></revision>
  </page>
  <page>
    <title>Inspector Gregson</title><ns>0</ns><id>44</id><redirect title="Tobias Gregson" />
    <revision><text xml:space="preserve">#REDIRECT [[Tobias Gregson]]</text></revision>
  </page>
  <page>
    <title>Moriarty</title><ns>0</ns><id>45</id><redirect title="Professor Moriarty" />
    <revision><text xml:space="preserve">#REDIRECT [[Professor Moriarty]]</text></revision>
  </page>
  <page>
    <title>James Moriarty</title><ns>0</ns><id>46</id><redirect title="Professor Moriarty" />
    <revision><text xml:space="preserve">#REDIRECT [[Professor Moriarty]]</text></revision>
  </page>
  <page>
    <title>Colonel Moran</title><ns>0</ns><id>47</id><redirect title="Sebastian Moran" />
    <revision><text xml:space="preserve">#REDIRECT [[Sebastian Moran]]</text></revision>
  </page>
  <page>
    <title>Mary Watson</title><ns>0</ns><id>48</id><redirect title="Mary Morstan" />
    <revision><text xml:space="preserve">#REDIRECT [[Mary Morstan]]</text></revision>
  </page>
  <page>
    <title>Sir Henry</title><ns>0</ns><id>49</id><redirect title="Henry Baskerville" />
    <revision><text xml:space="preserve">#REDIRECT [[Henry Baskerville]]</text></revision>
  </page>
  <page>
    <title>Stapleton</title><ns>0</ns><id>50</id><redirect title="Jack Stapleton" />
    <revision><text xml:space="preserve">#REDIRECT [[Jack Stapleton]]</text></revision>
  </page>
  <page>
    <title>Irregulars</title><ns>0</ns><id>51</id><redirect title="Baker Street Irregulars" />
    <revision><text xml:space="preserve">#REDIRECT [[Baker Street Irregulars]]</text></revision>
  </page>
  <page>
    <title>The Yard</title><ns>0</ns><id>52</id><redirect title="Scotland Yard" />
    <revision><text xml:space="preserve">#REDIRECT [[Scotland Yard]]</text></revision>
  </page>
  <page>
    <title>221B</title><ns>0</ns><id>53</id><redirect title="221B Baker Street" />
    <revision><text xml:space="preserve">#REDIRECT [[221B Baker Street]]</text></revision>
  </page>
  <page>
    <title>Reichenbach</title><ns>0</ns><id>54</id><redirect title="Reichenbach Falls" />
    <revision><text xml:space="preserve">#REDIRECT [[Reichenbach Falls]]</text></revision>
  </page>
  <page>
    <title>The Sign of Four</title><ns>0</ns><id>55</id><redirect title="The Sign of the Four" />
    <revision><text xml:space="preserve">#REDIRECT [[The Sign of the Four]]</text></revision>
  </page>
  <page>
    <title>Conan Doyle</title><ns>0</ns><id>56</id><redirect title="Arthur Conan Doyle" />
    <revision><text xml:space="preserve">#REDIRECT [[Arthur Conan Doyle]]</text></revision>
  </page>
  <page>
    <title>Category:Detectives</title><ns>14</ns><id>57</id>
    <revision><text xml:space="preserve">[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Category:Villains</title><ns>14</ns><id>58</id>
    <revision><text xml:space="preserve">[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Category:Clients</title><ns>14</ns><id>59</id>
    <revision><text xml:space="preserve">[[Category:Characters]]</text></revision>
  </page>
</mediawiki>
