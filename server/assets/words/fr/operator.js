/** @type {typeof import("../en/operator.js").default} */
export default {
  operator: {
    title: "Télécharger, importer ou mettre à jour une campagne",
    help: "Un téléchargement contient tout ce qui est caché aux joueurs : gardez-le pour vous.",
    download: "Télécharger",
    downloading: "Télécharger {name}",
    import: "Importer une campagne",
    importFile: "Un fichier téléchargé ou exporté (.campaign)",
    importVerb: "Importer",
    choose: "Choisissez d’abord un fichier.",
  },
  upgrade: {
    open: "Mettre à jour",
    title: "Mettre à jour {name}",
    file: "Le nouveau livre de règles (.fabled)",
    fileHelp: "Vous verrez ce qui changerait avant que rien ne change.",
    uploading: "Envoyer {name}",
    trying: "Essai sur chaque fiche…",
    changes: "Ce qui change dans {name} {version}",
    needless: "Cette campagne utilise déjà ce livre de règles.",
    sound: "Fiches essayées, qui peuvent suivre : {elements}. Les jets en attente sont annulés, et l’annulation " +
      "s’arrête ici.",
    refused: "La campagne ne peut pas passer à ce livre de règles, et reste telle quelle :",
    behind: "Ces fiches retirées ne peuvent pas suivre, et ne pourraient plus être rétablies :",
    discards: "Ceci serait perdu avec les suppléments que ce livre de règles abandonne :",
    drop: "Abandonner ce que le supplément {id} a enregistré",
    downgrade: "Revenir tout de même à cette version antérieure",
    notKey: "Aucune règle ne cherche {field} dans cette table",
    done: "{campaign} utilise désormais {name} {version}.",
  },
};
