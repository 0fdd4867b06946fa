/** @type {typeof import("../en/dev.js").default} */
export default {
  dev: {
    tools: "Outils de création",
    lost: "fabledc dev est arrêté",
    view: "Voir comme",
    gm: "MJ",
    owner: "Propriétaire",
    reader: "Lecteur",
    onlooker: "Témoin",
    save: "Enregistrer en scénario",
    restart: "Repartir de zéro",
    sure: "Toutes les fiches et tout ce qui a été joué seront oubliés. Vos fichiers restent intacts.",
    rerolled: "Dés modifiés : certains ont été relancés",
    unframed: "L’aperçu demande fabledc serve. Enregistrez, puis regardez la fiche.",
  },
  stop: {
    stopped: "La reprise s’est arrêtée à l’étape {step} sur {steps} : {what}",
    create: "création de {element}",
    action: "{action} sur {element}",
    undo: "une annulation sur {element}",
    change: "une modification de {element}",
    setting: "un réglage de la table",
    refused: "La règle refuse désormais : {reason}",
    migrate: "Si vous avez renommé, ajouté ou retiré une entrée avec son champ, indiquez-le dans les migrations du " +
      "Framework, et la reprise suivra.",
    kept: "La suite est conservée, et retentée à chaque enregistrement. Jouer sur une fiche abandonne ses étapes " +
      "suivantes.",
    playOn: "Continuer à jouer",
    dropsHeld: "Des étapes suivantes sont en attente. Celles qui touchent les fiches modifiées ici seront " +
      "abandonnées. Pour les garder, annulez et corrigez l’étape qui échoue.",
    skip: "Abandonner cette étape",
    dropsSheet: "Cette étape crée {element}. L’abandonner abandonne aussi tout ce qui a été joué sur cette fiche " +
      "(autres étapes : {others}).",
    dropsMade: "Cette étape crée des fiches. L’abandonner abandonne aussi tout ce qui a été joué sur elles (autres " +
      "étapes : {others}).",
    dropsUndos: "Les annulations sur {element} qui dépendent de cette étape partent avec elle (autres étapes : " +
      "{others}).",
    waiting: "Cette fiche reviendra quand la reprise aura passé l’étape qui échoue.",
    forgotten: "Cette fiche ne fait plus partie du jeu.",
  },
  report: {
    title: "Diagnostics",
    broken: "Le projet contient des erreurs",
    crashed: "La compilation n’a pas abouti",
    recover: "Enregistrez une correction, et la page suivra. Rien de ce qui a été joué n’est perdu.",
    fault: "Une règle a échoué en jeu",
    warnings: "Avertissements : {count}",
    failing: "Scénarios en échec : {failed} sur {all}",
    passing: "Scénarios réussis : {passed}",
    goldens: "Les transcriptions de référence sont à revoir",
    built: "À jour",
    more: "Le terminal en affiche {more} de plus.",
  },
  save: {
    title: "Enregistrer en scénario",
    about: "Un nouveau fichier de scenarios/ créera {name} et les fiches rencontrées, puis rejouera chaque étape, " +
      "avec les mêmes dés, en attendant les mêmes résultats. Les étapes annulées sont omises.",
    name: "Ce qu’il montre",
    saved: "Enregistré sous",
    steps: "Étapes : {steps}",
    cast: "Autres fiches dans sa distribution : {cast}",
    held: "Le scénario s’arrête là où la reprise s’est arrêtée. Étapes de cette fiche qui sont omises : {held}.",
    command: "Commande",
    golden: "Ce projet garde des transcriptions de référence : le scénario réussira dès qu’il aura la sienne. Dans " +
      "le dossier du projet, lancez :",
  },
};
