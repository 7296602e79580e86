<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <siteinfo>
    <sitename>King Arthur Wiki</sitename>
    <base>https://arthur.example.org/wiki/Main_Page</base>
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
    <revision><text xml:space="preserve">This wiki is about the legend of [[wikipedia:King Arthur|King Arthur]], mostly as [[Thomas Malory]] tells it. Begin at [[Camelot]], with the knights of the [[Round Table]].</text></revision>
  </page>
  <page>
    <title>King Arthur</title><ns>0</ns><id>2</id>
    <revision><text xml:space="preserve">{{Character
| father = [[Uther Pendragon]]
| mother = [[Igraine]]
| spouse = [[Guinevere]]
| home = [[Camelot]]
| weapon = [[Excalibur]]
}}
'''King Arthur''' is the son of [[Uther Pendragon|Uther]] and [[Igraine]]. [[Merlin]] has him brought up by [[Ector]], and he wins the crown by drawing the [[Sword in the Stone]] in [[London]]. He marries [[Guinevere]], and gathers the [[Round Table]] at [[Camelot]].

[[Mordred]] wounds him at [[Battle of Camlann|Camlann]], and he is carried to [[Avalon]].

{{Wikipedia}}

[[Category:Kings and queens]]</text></revision>
  </page>
  <page>
    <title>Guinevere</title><ns>0</ns><id>3</id>
    <revision><text xml:space="preserve">{{Character
| father = [[Leodegrance]]
| spouse = [[King Arthur]]
| home = [[Camelot]]
}}
'''Guinevere''' is the queen of [[King Arthur|Arthur]]. Her love for [[Lancelot]] divides the [[Round Table]], and she ends her life as a nun. When [[Mordred]] tries to marry her, she shuts herself in the Tower of [[London]].

[[Category:Kings and queens]]</text></revision>
  </page>
  <page>
    <title>Merlin</title><ns>0</ns><id>4</id>
    <revision><text xml:space="preserve">{{Character
| pupil = [[Lady of the Lake]]
}}
'''Merlin''' is the wizard and prophet who counsels [[Uther Pendragon|Uther]] and [[King Arthur|Arthur]]. He leads the young king to [[Excalibur]], and is shut under a rock by the [[Lady of the Lake]]. [[wikipedia:Geoffrey of Monmouth|Geoffrey of Monmouth]] shaped him from the traditions of [[wikipedia:Wales|Wales]].

[[Category:Enchanters]]</text></revision>
  </page>
  <page>
    <title>Uther Pendragon</title><ns>0</ns><id>5</id>
    <revision><text xml:space="preserve">{{Character
| spouse = [[Igraine]]
| son = [[King Arthur]]
}}
'''Uther Pendragon''' is the father of [[King Arthur|Arthur]]. By the magic of [[Merlin]] he enters [[Tintagel]] in the shape of the Duke of [[Cornwall]], the husband of [[Igraine]].

[[Category:Kings and queens]]</text></revision>
  </page>
  <page>
    <title>Igraine</title><ns>0</ns><id>6</id>
    <revision><text xml:space="preserve">{{Character
| spouse = [[Uther Pendragon]]
| son = [[King Arthur]]
| home = [[Tintagel]]
}}
'''Igraine''' is the Duchess of [[Cornwall]], and then the queen of [[Uther Pendragon|Uther]]. She is the mother of [[Morgause]], [[Morgan le Fay]] and [[King Arthur|Arthur]].

[[Category:Kings and queens]]</text></revision>
  </page>
  <page>
    <title>Morgan le Fay</title><ns>0</ns><id>7</id>
    <revision><text xml:space="preserve">{{Character
| mother = [[Igraine]]
}}
'''Morgan le Fay''' is an enchantress and the half-sister of [[King Arthur|Arthur]]. She steals the scabbard of [[Excalibur]] and imprisons [[Lancelot]], yet is one of the queens who take the king to [[Avalon]].

[[Category:Enchanters]]</text></revision>
  </page>
  <page>
    <title>Morgause</title><ns>0</ns><id>8</id>
    <revision><text xml:space="preserve">{{Character
| mother = [[Igraine]]
| son = [[Gawain]], [[Gareth]], [[Mordred]]
}}
'''Morgause''' is the queen of Orkney, in [[wikipedia:Scotland|Scotland]], and a half-sister of [[King Arthur|Arthur]]. Her sons include [[Gawain]], [[Gareth]] and [[Mordred]].

[[Category:Kings and queens]]</text></revision>
  </page>
  <page>
    <title>Lady of the Lake</title><ns>0</ns><id>9</id>
    <revision><text xml:space="preserve">{{Character
| teacher = [[Merlin]]
}}
The '''Lady of the Lake''' is the title of the enchantresses who give [[Excalibur]] to [[King Arthur|Arthur]], bring up [[Lancelot]] and imprison [[Merlin]].

[[Category:Enchanters]]</text></revision>
  </page>
  <page>
    <title>Lancelot</title><ns>0</ns><id>10</id>
    <revision><text xml:space="preserve">{{Knight
| father = King Ban
| son = [[Galahad]]
| order = [[Round Table]]
}}
'''Lancelot''' is the greatest knight of the [[Round Table]], and the lover of [[Guinevere]]. In saving her from the stake he kills [[Gareth]], so that [[Gawain]] and [[King Arthur|Arthur]] make war on him in [[wikipedia:France|France]]. His sin keeps him from the [[Holy Grail|Grail]].

[[Category:Knights]]</text></revision>
  </page>
  <page>
    <title>Gawain</title><ns>0</ns><id>11</id>
    <revision><text xml:space="preserve">{{Knight
| father = King Lot
| mother = [[Morgause]]
| order = [[Round Table]]
}}
'''Gawain''' is a nephew of [[King Arthur|Arthur]] and the brother of [[Gareth]]. He takes up the challenge of the [[Green Knight]] at [[Camelot]], and dies of a wound that [[Lancelot]] gave him.

[[Category:Knights]]</text></revision>
  </page>
  <page>
    <title>Gareth</title><ns>0</ns><id>12</id>
    <revision><text xml:space="preserve">{{Knight
| father = King Lot
| mother = [[Morgause]]
| order = [[Round Table]]
}}
'''Gareth''' is the youngest brother of [[Gawain]]. He serves a year in the kitchen of [[King Arthur|Arthur]], where [[Kay]] mocks him as '''Beaumains''', and is knighted by [[Lancelot]].

[[Category:Knights]]</text></revision>
  </page>
  <page>
    <title>Galahad</title><ns>0</ns><id>13</id>
    <revision><text xml:space="preserve">{{Knight
| father = [[Lancelot]]
| mother = [[Elaine of Corbenic]]
| order = [[Round Table]]
}}
'''Galahad''' is the son of [[Lancelot]] and [[Elaine of Corbenic|Elaine]], and the purest knight of the [[Round Table]]. He achieves the [[Holy Grail]] with [[Percival]] and [[Bors]].

[[Category:Knights]]</text></revision>
  </page>
  <page>
    <title>Percival</title><ns>0</ns><id>14</id>
    <revision><text xml:space="preserve">{{Knight
| father = King Pellinore
| order = [[Round Table]]
}}
'''Percival''' is a knight from [[wikipedia:Wales|Wales]], and the first hero of the quest for the [[Holy Grail|Grail]]. In [[Thomas Malory|Malory]] he finds it with [[Galahad]] and [[Bors]].

[[Category:Knights]]</text></revision>
  </page>
  <page>
    <title>Bors</title><ns>0</ns><id>15</id>
    <revision><text xml:space="preserve">{{Knight
| order = [[Round Table]]
}}
'''Bors''' is a kinsman of [[Lancelot]]. He achieves the [[Holy Grail|Grail]] with [[Galahad]] and [[Percival]], and alone returns to [[Camelot]].

[[Category:Knights]]</text></revision>
  </page>
  <page>
    <title>Kay</title><ns>0</ns><id>16</id>
    <revision><text xml:space="preserve">{{Knight
| father = [[Ector]]
| order = [[Round Table]]
}}
'''Kay''' is the foster brother and seneschal of [[King Arthur|Arthur]]. It is because he has left his own sword behind that the boy draws the [[Sword in the Stone]].

[[Category:Knights]]</text></revision>
  </page>
  <page>
    <title>Ector</title><ns>0</ns><id>17</id>
    <revision><text xml:space="preserve">{{Knight
| son = [[Kay]]
}}
'''Ector''' is the father of [[Kay]]. At the wish of [[Merlin]] he brings up [[King Arthur|Arthur]] as his own son.

[[Category:Knights]]</text></revision>
  </page>
  <page>
    <title>Bedivere</title><ns>0</ns><id>18</id>
    <revision><text xml:space="preserve">{{Knight
| order = [[Round Table]]
}}
'''Bedivere''' is the last knight left with [[King Arthur|Arthur]] after [[Battle of Camlann|Camlann]]. At the third bidding he throws [[Excalibur]] into the water, and sees the king borne away to [[Avalon]].

[[Category:Knights]]</text></revision>
  </page>
  <page>
    <title>Tristan</title><ns>0</ns><id>19</id>
    <revision><text xml:space="preserve">{{Knight
| home = [[Cornwall]]
| order = [[Round Table]]
}}
'''Tristan''' is the nephew of King Mark of [[Cornwall]], and the lover of his queen [[Iseult]]. Among the knights of the [[Round Table]] he is second only to [[Lancelot]].

[[Category:Knights]]</text></revision>
  </page>
  <page>
    <title>Iseult</title><ns>0</ns><id>20</id>
    <revision><text xml:space="preserve">{{Character
| spouse = King Mark
| home = [[Cornwall]]
}}
'''Iseult''' is an Irish princess. On her way to marry the king of [[Cornwall]] she drinks a love potion with [[Tristan]].

[[Category:Kings and queens]]</text></revision>
  </page>
  <page>
    <title>Mordred</title><ns>0</ns><id>21</id>
    <revision><text xml:space="preserve">{{Knight
| father = [[King Arthur]]
| mother = [[Morgause]]
| order = [[Round Table]]
}}
'''Mordred''' is the son of [[King Arthur|Arthur]] and [[Morgause]]. He exposes [[Lancelot]] and [[Guinevere]], seizes the throne of [[wikipedia:England|England]], and is killed at [[Battle of Camlann|Camlann]].

[[Category:Knights]]</text></revision>
  </page>
  <page>
    <title>Green Knight</title><ns>0</ns><id>22</id>
    <revision><text xml:space="preserve">{{Character
| home = Hautdesert
}}
The '''Green Knight''' rides into [[Camelot]] and lets [[Gawain]] cut off his head, on condition that he may return the blow in a year. [[Morgan le Fay]] has enchanted him.

[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Elaine of Corbenic</title><ns>0</ns><id>23</id>
    <revision><text xml:space="preserve">{{Character
| father = King Pelles
| son = [[Galahad]]
}}
'''Elaine of Corbenic''' is the daughter of the keeper of the [[Holy Grail|Grail]]. She bears [[Galahad]] to [[Lancelot]], who took her for [[Guinevere]].

[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Elaine of Astolat</title><ns>0</ns><id>24</id>
    <revision><text xml:space="preserve">{{Character
| home = Astolat
}}
'''Elaine of Astolat''' dies of love for [[Lancelot]]. A barge carries her body down the [[wikipedia:River Thames|Thames]] to the court of [[King Arthur|Arthur]].

[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Camelot</title><ns>0</ns><id>25</id>
    <revision><text xml:space="preserve">{{Place
| ruler = [[King Arthur]]
}}
'''Camelot''' is the castle and city where [[King Arthur|Arthur]] and [[Guinevere]] hold court, and from which the knights of the [[Round Table]] ride out to seek the [[Holy Grail|Grail]]. [[Thomas Malory|Malory]] takes it to be Winchester, in [[wikipedia:England|England]].

[[Category:Places]]</text></revision>
  </page>
  <page>
    <title>Avalon</title><ns>0</ns><id>26</id>
    <revision><text xml:space="preserve">{{Place
| ruler = [[Morgan le Fay]]
}}
'''Avalon''' is the island where [[Excalibur]] was forged, and where [[Morgan le Fay]] takes [[King Arthur|Arthur]] to be healed after [[Battle of Camlann|Camlann]].

[[Category:Places]]</text></revision>
  </page>
  <page>
    <title>Tintagel</title><ns>0</ns><id>27</id>
    <revision><text xml:space="preserve">{{Place
| region = [[Cornwall]]
}}
'''Tintagel''' is the castle in [[Cornwall]] where [[Uther Pendragon|Uther]] comes to [[Igraine]], and [[King Arthur|Arthur]] is conceived. The ruins at [[wikipedia:Tintagel Castle|Tintagel]] are younger than the tale.

[[Category:Places]]</text></revision>
  </page>
  <page>
    <title>Cornwall</title><ns>0</ns><id>28</id>
    <revision><text xml:space="preserve">{{Place
| ruler = King Mark
}}
'''Cornwall''' is the land of [[Igraine]], and of [[Tristan]] and [[Iseult]]. Its chief castle is [[Tintagel]]. Today [[wikipedia:Cornwall|Cornwall]] is a county of [[wikipedia:England|England]].

[[Category:Places]]</text></revision>
  </page>
  <page>
    <title>London</title><ns>0</ns><id>29</id>
    <revision><text xml:space="preserve">{{Place
| ruler = [[King Arthur]]
}}
'''London''' is the city where [[Merlin]] has the lords gather at Christmas, and where the [[Sword in the Stone]] appears in a churchyard. Later [[Mordred]] besieges [[Guinevere]] in its tower. It is a legendary form of the real [[wikipedia:London|London]].

[[Category:Places]]</text></revision>
  </page>
  <page>
    <title>Round Table</title><ns>0</ns><id>30</id>
    <revision><text xml:space="preserve">The '''Round Table''' comes to [[King Arthur|Arthur]] with his bride [[Guinevere]], and gives its name to his fellowship at [[Camelot]]. Its knights include [[Lancelot]], [[Gawain]], [[Percival]], [[Kay]] and [[Bedivere]]. One seat is kept for [[Galahad]].

[[Category:Objects]]</text></revision>
  </page>
  <page>
    <title>Excalibur</title><ns>0</ns><id>31</id>
    <revision><text xml:space="preserve">'''Excalibur''' is the sword that the [[Lady of the Lake]] gives to [[King Arthur|Arthur]]. [[Merlin]] tells him that its scabbard is worth ten of it. [[Bedivere]] returns it to the water.

[[Category:Objects]]</text></revision>
  </page>
  <page>
    <title>Sword in the Stone</title><ns>0</ns><id>32</id>
    <revision><text xml:space="preserve">The '''Sword in the Stone''' appears in [[London]] after the death of [[Uther Pendragon|Uther]]. Only the true king can draw it, as [[King Arthur|Arthur]] does before [[Ector]] and [[Kay]].

[[Category:Objects]]</text></revision>
  </page>
  <page>
    <title>Holy Grail</title><ns>0</ns><id>33</id>
    <revision><text xml:space="preserve">The '''Holy Grail''' is the sacred vessel that the knights of the [[Round Table]] vow to seek. [[Galahad]], [[Percival]] and [[Bors]] achieve it, while [[Lancelot]] only glimpses it.

[[Category:Objects]]</text></revision>
  </page>
  <page>
    <title>Battle of Camlann</title><ns>0</ns><id>34</id>
    <revision><text xml:space="preserve">The '''Battle of Camlann''' is the last battle of [[King Arthur|Arthur]], in which he kills [[Mordred]] and is mortally wounded. [[Bedivere]] survives it.

[[Category:Events]]</text></revision>
  </page>
  <page>
    <title>Thomas Malory</title><ns>0</ns><id>35</id>
    <revision><text xml:space="preserve">'''Thomas Malory''' gathered the tales of [[King Arthur|Arthur]], [[Lancelot]] and [[Tristan]] in ''[[wikipedia:Le Morte d'Arthur|Le Morte d'Arthur]]''. Little is known for certain about [[wikipedia:Thomas Malory|Thomas Malory]] himself.

[[Category:Authors]]</text></revision>
  </page>
  <page>
    <title>Elaine</title><ns>0</ns><id>36</id>
    <revision><text xml:space="preserve">'''Elaine''' may refer to:
* [[Elaine of Astolat]]
* [[Elaine of Corbenic]]
{{Disambiguation}}</text></revision>
  </page>
  <page>
    <title>Arthur</title><ns>0</ns><id>37</id><redirect title="King Arthur" />
    <revision><text xml:space="preserve">#REDIRECT [[King Arthur]]</text></revision>
  </page>
  <page>
    <title>Arthur Pendragon</title><ns>0</ns><id>38</id><redirect title="King Arthur" />
    <revision><text xml:space="preserve">#REDIRECT [[King Arthur]]</text></revision>
  </page>
  <page>
    <title>Queen Guinevere</title><ns>0</ns><id>39</id><redirect title="Guinevere" />
    <revision><text xml:space="preserve">#REDIRECT [[Guinevere]]</text></revision>
  </page>
  <page>
    <title>Guenever</title><ns>0</ns><id>40</id><redirect title="Guinevere" />
    <revision><text xml:space="preserve">#REDIRECT [[Guinevere]]</text></revision>
  </page>
  <page>
    <title>Myrddin</title><ns>0</ns><id>41</id><redirect title="Merlin" />
    <revision><text xml:space="preserve">#REDIRECT [[Merlin]]</text></revision>
  </page>
  <page>
    <title>Uther</title><ns>0</ns><id>42</id><redirect title="Uther Pendragon" />
    <revision><text xml:space="preserve">#REDIRECT [[Uther Pendragon]]</text></revision>
  </page>
  <page>
    <title>Ygerna</title><ns>0</ns><id>43</id><redirect title="Igraine" />
    <revision><text xml:space="preserve">#REDIRECT [[Igraine]]</text></revision>
  </page>
  <page>
    <title>Morgana</title><ns>0</ns><id>44</id><redirect title="Morgan le Fay" />
    <revision><text xml:space="preserve">#REDIRECT [[Morgan le Fay]]</text></revision>
  </page>
  <page>
    <title>Nimue</title><ns>0</ns><id>45</id><redirect title="Lady of the Lake" />
    <revision><text xml:space="preserve">#REDIRECT [[Lady of the Lake]]</text></revision>
  </page>
  <page>
    <title>Viviane</title><ns>0</ns><id>46</id><redirect title="Lady of the Lake" />
    <revision><text xml:space="preserve">#REDIRECT [[Lady of the Lake]]</text></revision>
  </page>
  <page>
    <title>Sir Lancelot</title><ns>0</ns><id>47</id><redirect title="Lancelot" />
    <revision><text xml:space="preserve">#REDIRECT [[Lancelot]]</text></revision>
  </page>
  <page>
    <title>Launcelot</title><ns>0</ns><id>48</id><redirect title="Lancelot" />
    <revision><text xml:space="preserve">#REDIRECT [[Lancelot]]</text></revision>
  </page>
  <page>
    <title>Sir Gawain</title><ns>0</ns><id>49</id><redirect title="Gawain" />
    <revision><text xml:space="preserve">#REDIRECT [[Gawain]]</text></revision>
  </page>
  <page>
    <title>Sir Gareth</title><ns>0</ns><id>50</id><redirect title="Gareth" />
    <revision><text xml:space="preserve">#REDIRECT [[Gareth]]</text></revision>
  </page>
  <page>
    <title>Beaumains</title><ns>0</ns><id>51</id><redirect title="Gareth" />
    <revision><text xml:space="preserve">#REDIRECT [[Gareth]]</text></revision>
  </page>
  <page>
    <title>Sir Galahad</title><ns>0</ns><id>52</id><redirect title="Galahad" />
    <revision><text xml:space="preserve">#REDIRECT [[Galahad]]</text></revision>
  </page>
  <page>
    <title>Sir Percival</title><ns>0</ns><id>53</id><redirect title="Percival" />
    <revision><text xml:space="preserve">#REDIRECT [[Percival]]</text></revision>
  </page>
  <page>
    <title>Perceval</title><ns>0</ns><id>54</id><redirect title="Percival" />
    <revision><text xml:space="preserve">#REDIRECT [[Percival]]</text></revision>
  </page>
  <page>
    <title>Sir Bors</title><ns>0</ns><id>55</id><redirect title="Bors" />
    <revision><text xml:space="preserve">#REDIRECT [[Bors]]</text></revision>
  </page>
  <page>
    <title>Sir Kay</title><ns>0</ns><id>56</id><redirect title="Kay" />
    <revision><text xml:space="preserve">#REDIRECT [[Kay]]</text></revision>
  </page>
  <page>
    <title>Sir Ector</title><ns>0</ns><id>57</id><redirect title="Ector" />
    <revision><text xml:space="preserve">#REDIRECT [[Ector]]</text></revision>
  </page>
  <page>
    <title>Sir Bedivere</title><ns>0</ns><id>58</id><redirect title="Bedivere" />
    <revision><text xml:space="preserve">#REDIRECT [[Bedivere]]</text></revision>
  </page>
  <page>
    <title>Tristram</title><ns>0</ns><id>59</id><redirect title="Tristan" />
    <revision><text xml:space="preserve">#REDIRECT [[Tristan]]</text></revision>
  </page>
  <page>
    <title>Sir Tristram</title><ns>0</ns><id>60</id><redirect title="Tristan" />
    <revision><text xml:space="preserve">#REDIRECT [[Tristan]]</text></revision>
  </page>
  <page>
    <title>Isolde</title><ns>0</ns><id>61</id><redirect title="Iseult" />
    <revision><text xml:space="preserve">#REDIRECT [[Iseult]]</text></revision>
  </page>
  <page>
    <title>Sir Mordred</title><ns>0</ns><id>62</id><redirect title="Mordred" />
    <revision><text xml:space="preserve">#REDIRECT [[Mordred]]</text></revision>
  </page>
  <page>
    <title>Modred</title><ns>0</ns><id>63</id><redirect title="Mordred" />
    <revision><text xml:space="preserve">#REDIRECT [[Mordred]]</text></revision>
  </page>
  <page>
    <title>Bertilak</title><ns>0</ns><id>64</id><redirect title="Green Knight" />
    <revision><text xml:space="preserve">#REDIRECT [[Green Knight]]</text></revision>
  </page>
  <page>
    <title>Lady of Shalott</title><ns>0</ns><id>65</id><redirect title="Elaine of Astolat" />
    <revision><text xml:space="preserve">#REDIRECT [[Elaine of Astolat]]</text></revision>
  </page>
  <page>
    <title>Isle of Avalon</title><ns>0</ns><id>66</id><redirect title="Avalon" />
    <revision><text xml:space="preserve">#REDIRECT [[Avalon]]</text></revision>
  </page>
  <page>
    <title>Knights of the Round Table</title><ns>0</ns><id>67</id><redirect title="Round Table" />
    <revision><text xml:space="preserve">#REDIRECT [[Round Table]]</text></revision>
  </page>
  <page>
    <title>Caliburn</title><ns>0</ns><id>68</id><redirect title="Excalibur" />
    <revision><text xml:space="preserve">#REDIRECT [[Excalibur]]</text></revision>
  </page>
  <page>
    <title>Grail</title><ns>0</ns><id>69</id><redirect title="Holy Grail" />
    <revision><text xml:space="preserve">#REDIRECT [[Holy Grail]]</text></revision>
  </page>
  <page>
    <title>Sangreal</title><ns>0</ns><id>70</id><redirect title="Holy Grail" />
    <revision><text xml:space="preserve">#REDIRECT [[Holy Grail]]</text></revision>
  </page>
  <page>
    <title>Camlann</title><ns>0</ns><id>71</id><redirect title="Battle of Camlann" />
    <revision><text xml:space="preserve">#REDIRECT [[Battle of Camlann]]</text></revision>
  </page>
  <page>
    <title>Malory</title><ns>0</ns><id>72</id><redirect title="Thomas Malory" />
    <revision><text xml:space="preserve">#REDIRECT [[Thomas Malory]]</text></revision>
  </page>
  <page>
    <title>Category:Knights</title><ns>14</ns><id>73</id>
    <revision><text xml:space="preserve">[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Category:Enchanters</title><ns>14</ns><id>74</id>
    <revision><text xml:space="preserve">[[Category:Characters]]</text></revision>
  </page>
  <page>
    <title>Category:Kings and queens</title><ns>14</ns><id>75</id>
    <revision><text xml:space="preserve">[[Category:Characters]]</text></revision>
  </page>
</mediawiki>
